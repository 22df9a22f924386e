import * as z from 'zod';
import { asText, invalid, isBlank, quoted } from './fields.ts';

const iso = z.union([z.iso.datetime({ offset: true, local: true }), z.iso.date()]);

/** Of ISO 8601, in UTC where it names no zone, or of an epoch time in seconds, ms, µs or ns. */
export function timeOf(value: unknown): number | undefined {
  if (isBlank(value)) return undefined;
  const text = asText(value).trim();
  // From 2001 to 2286, an epoch time has 10 digits of seconds.
  const [, digits] = /^([1-9]\d{9}(?:\d{3}){0,3})(?:\.\d+)?$/.exec(text) ?? [];
  if (digits) return Math.round(Number(text) / 10 ** (digits.length - 13));
  // As databases write it: with a space, and a zone such as +00, +0530 or UTC.
  const standard = text
    .replace(/^(\d{4})\/(\d\d)\//, '$1-$2-')
    .replace(' ', 'T')
    .replace(/ ?UTC$/, 'Z')
    .replace(/(T[\d:.]+) ?([+-]\d\d)(\d\d)?$/, (_, time, hours, minutes = '00') => `${time}${hours}:${minutes}`)
    .replace(/(T\d\d:\d\d)(?![:\d])/, '$1:00');
  if (iso.safeParse(standard).success) return Date.parse(/T[\d:.]+$/.test(standard) ? `${standard}Z` : standard);
  throw invalid(`the date ${quoted(text)} is neither ISO 8601, such as 2026-03-01T09:30:00Z, nor an epoch time`);
}
