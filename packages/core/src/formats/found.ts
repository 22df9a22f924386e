import { z } from 'zod';
import type { bulletSchema, ExportedBullet, ExportFile } from './export-file.ts';

export type FileBullet = z.input<typeof bulletSchema>;

/** Part of a file that holds no lesson. `at` is a line, or an entry's place in the JSON. */
export interface Skipped {
  at: string;
  reason: string;
}

/** What a reader makes of a file, before each bullet is checked. */
export interface Found {
  bullets: (FileBullet & { at: string })[];
  skipped: Skipped[];
}

export const foreignCount = z
  .int()
  .min(0)
  .nullish()
  .transform((count) => count ?? 0);

/** Python leaves out the offset of a naive time, which these tools mean as UTC. */
export const foreignTime = z.iso
  .datetime({ offset: true, local: true })
  .nullish()
  .transform((time) =>
    time ? new Date(/(?:Z|[+-]\d\d:\d\d)$/.test(time) ? time : `${time}Z`).toISOString() : undefined,
  );

/** An object as a list of pairs. `z.record` would drop a key named `__proto__`. */
export function entriesOf<Value>(value: z.ZodType<Value>): z.ZodType<[string, Value][]> {
  return z
    .custom<object>(
      (given) => typeof given === 'object' && given !== null && !Array.isArray(given),
      'must be an object',
    )
    .transform((given, context) =>
      Object.entries(given).flatMap(([key, member]): [string, Value][] => {
        const result = value.safeParse(member);
        for (const { path, message } of result.error?.issues ?? []) {
          context.addIssue({ code: 'custom', path: [key, ...path], message });
        }
        return result.success ? [[key, result.data]] : [];
      }),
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
