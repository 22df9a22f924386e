import { z } from 'zod';
import { nameSchema } from './scope.ts';
import type { Metadata, Operation } from './types.ts';

export const maxMetadataLength = 8000;
const maxMetadataDepth = 20;

export const contentSchema = z.string().trim().min(1, 'must not be empty').max(8000);
export const sectionSchema = z.string().trim().min(1, 'must not be empty').max(100);

const isNestedWithin = (value: unknown, depth: number): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (depth > 0 && Object.values(value).every((each) => isNestedWithin(each, depth - 1)));

/** The depth comes first, since checking for JSON recurses without a limit. */
const jsonObjectSchema = z
  .unknown()
  .refine((value) => isNestedWithin(value, maxMetadataDepth), `must be at most ${maxMetadataDepth} levels deep`)
  .pipe(z.record(z.string(), z.json()));

/** Copied through JSON, so that every store gives back the same thing and the caller's object is not held. */
export const metadataSchema = jsonObjectSchema.transform((value, context): Metadata => {
  const text = JSON.stringify(value);
  if (text.length <= maxMetadataLength) return JSON.parse(text);
  context.addIssue(`must be at most ${maxMetadataLength} characters as JSON`);
  return z.NEVER;
});

const id = z.string('must name a bullet').min(1).max(256);
const ids = z
  .array(id)
  .max(100)
  .transform((list) => [...new Set(list)])
  .refine((list) => list.length >= 2, 'must name two or more bullets');
const note = z.string().max(2000).optional();
const detail = z.string().trim().min(1, 'must not be empty');
export const detailFields = {
  errorPattern: detail.max(2000).optional(),
  correctApproach: detail.max(2000).optional(),
  contexts: z.array(detail.max(200)).max(20).optional(),
  runId: nameSchema.optional(),
};
export const voteFields = { id, vote: z.enum(['helpful', 'harmful']), voter: id.optional(), task: note, note };
const fields = {
  section: sectionSchema.optional(),
  metadata: metadataSchema.optional(),
  locked: z.boolean().optional(),
};

export const operationSchema = z.discriminatedUnion(
  'type',
  [
    z.object({ type: z.literal('add'), content: contentSchema, ...fields, ...detailFields }),
    z.object({ type: z.literal('update'), id, content: contentSchema.optional(), ...fields }),
    z.object({ type: z.literal('combine'), ids, content: contentSchema }),
    z.object({ type: z.literal('retire'), id, reason: note, supersededBy: id.optional() }),
    z.object({ type: z.literal('restore'), id }),
    z.object({ type: z.literal('keep'), ids }),
    z.object({ type: z.literal('vote'), ...voteFields, runId: id.optional() }),
  ],
  'must be add, update, combine, retire, restore, keep or vote',
) as z.ZodType<Operation>;
