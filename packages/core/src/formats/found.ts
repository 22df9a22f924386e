import * as z from 'zod/mini';
import { parse } from '../validate.ts';
import type { bulletSchema } from './export-file.ts';
import type { ExportedBullet, ExportFile, Skipped } from './types.ts';

export type FileBullet = z.input<typeof bulletSchema>;

/** What a reader makes of a file, before each bullet is checked. */
export interface Found {
  bullets: (FileBullet & { at: string })[];
  skipped: Skipped[];
}

export const foreignCount = z.pipe(
  z.nullish(z.int().check(z.minimum(0))),
  z.transform((count) => count ?? 0),
);

/** Python also writes a space for the `T`, and an offset without its colon. */
const pythonTime = z.pipe(
  z.pipe(
    z.string(),
    z.transform((time) => time.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2')),
  ),
  z.iso.datetime({ offset: true, local: true }),
);

/** Python leaves out the offset of a naive time, which these tools mean as UTC. */
export const foreignTime = z.pipe(
  z.nullish(pythonTime),
  z.transform((time) =>
    time ? new Date(/(?:Z|[+-]\d\d:\d\d)$/.test(time) ? time : `${time}Z`).toISOString() : undefined,
  ),
);

/** An object as a list of pairs. `z.record` would drop a key named `__proto__`. */
export function entriesOf<Value>(value: z.ZodMiniType<Value>): z.ZodMiniType<[string, Value][]> {
  const isObject = (given: unknown): boolean => typeof given === 'object' && given !== null && !Array.isArray(given);
  return z.pipe(
    z.custom<object>(isObject, 'must be an object'),
    z.transform((given, context) =>
      Object.entries(given).flatMap(([key, member]): [string, Value][] => {
        const result = parse(value, member);
        for (const { path, message } of result.error?.issues ?? []) {
          context.issues.push({ code: 'custom', input: member, path: [key, ...path], message });
        }
        return result.success ? [[key, result.data]] : [];
      }),
    ),
  );
}

/** The fields that have a value, or nothing if none has. */
export function metadataOf(fields: Record<string, unknown>): FileBullet['metadata'] {
  const kept = Object.entries(fields).filter(([, value]) => value !== undefined && value !== null);
  return kept.length > 0 ? (Object.fromEntries(kept) as FileBullet['metadata']) : undefined;
}

export const activeIn = ({ bullets }: ExportFile): ExportedBullet[] =>
  bullets.filter(({ status }) => status === 'active');

export const activeBySection = (file: ExportFile): Map<string, ExportedBullet[]> =>
  Map.groupBy(activeIn(file), ({ section }) => section);

/** A time that comes from the playbook, so that exporting it twice gives the same bytes. */
export const lastChangeOf = ({ bullets }: ExportFile): string =>
  new Date(bullets.reduce((latest, { updatedAt }) => Math.max(latest, Date.parse(updatedAt)), 0)).toISOString();

/** JSON and YAML leave these raw, though a terminal obeys them or they hide or reorder what a reviewer sees. */
const invisible = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** For text in which they stand only within double quotes. */
export const withInvisiblesEscaped = (text: string): string =>
  text.replace(invisible, (character) =>
    character.replace(/./gs, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  );

export const toJson = (value: object): string => `${withInvisiblesEscaped(JSON.stringify(value, null, 2))}\n`;
