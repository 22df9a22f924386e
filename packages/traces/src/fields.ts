import { AceError } from '@ace/core';
import { parseLoosely } from '@ace/core/adapter';
import type * as z from 'zod';
import { core } from 'zod';

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const invalid = (message: string): AceError => new AceError('invalid-input', message);

/** Exports from a database hold these for what was not given. */
export const isBlank = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === '' ||
  (typeof value === 'object' && Object.keys(value).length === 0);

/** Traces keep JSON inside strings. Only text that could be a list or an object is parsed, since a failed parse is slow. */
export const unpacked = (value: unknown): unknown =>
  typeof value === 'string' && /^\s*[[{]/.test(value) ? parseLoosely(value) : value;

/** A tracer that stores every value as JSON puts text in quotes. */
export const unquoted = (value: unknown): unknown =>
  typeof value === 'string' && value.startsWith('"') ? parseLoosely(value) : value;

export function fieldsIn(value: unknown): Fields {
  const fields = unpacked(value);
  return isFields(fields) ? fields : {};
}

export const listIn = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isFields) : []);

export const textIn = (value: unknown): string | undefined => (typeof value === 'string' && value) || undefined;

export const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** `user_id`, `userId` and `User ID` are one name. */
export const keyOf = (name: string): string =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_-]/g, '');

export const quoted = (name: string): string => JSON.stringify(name.slice(0, 80));

/** Each value that is no object, under its path. */
export function flatten(fields: Fields, prefix = ''): [string, unknown][] {
  return Object.entries(fields).flatMap(([key, value]): [string, unknown][] =>
    isFields(value) ? flatten(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

export function parse<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  const [{ path, message } = { path: [], message: '' }] = error.issues;
  throw invalid(path.length > 0 ? `${core.toDotPath(path)}: ${message}` : message);
}
