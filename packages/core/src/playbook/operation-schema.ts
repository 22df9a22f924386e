import * as z from 'zod/mini';
import { nameSchema } from './scope.ts';
import type { Metadata, Operation } from './types.ts';

export const maxMetadataLength = 8000;
export const maxContexts = 20;
export const maxContextLength = 300;
const maxMetadataDepth = 20;

export const contentSchema = z.string().check(z.trim(), z.minLength(1, 'must not be empty'), z.maxLength(8000));
export const sectionSchema = z.string().check(z.trim(), z.minLength(1, 'must not be empty'), z.maxLength(100));

const isNestedWithin = (value: unknown, depth: number): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (depth > 0 && Object.values(value).every((each) => isNestedWithin(each, depth - 1)));

/** As `z.json()`, which takes no message. */
const jsonValue: z.ZodMiniType = z.lazy(() =>
  z.union(
    [z.string(), z.number(), z.boolean(), z.null(), z.array(jsonValue), z.record(z.string(), jsonValue)],
    'must be a JSON value',
  ),
);

/** The depth comes first, since checking for JSON recurses without a limit. */
const jsonObjectSchema = z.pipe(
  z
    .unknown()
    .check(
      z.refine((value) => isNestedWithin(value, maxMetadataDepth), `must be at most ${maxMetadataDepth} levels deep`),
    ),
  z.record(z.string(), jsonValue),
);

/** Copied through JSON, so that every store gives back the same thing and the caller's object is not held. */
export const metadataSchema = z.pipe(
  jsonObjectSchema,
  z.transform((value, context): Metadata => {
    const text = JSON.stringify(value);
    if (text.length <= maxMetadataLength) return JSON.parse(text);
    context.issues.push({
      code: 'custom',
      input: value,
      message: `must be at most ${maxMetadataLength} characters as JSON`,
    });
    return z.NEVER;
  }),
);

const id = z.string('must name a lesson').check(z.minLength(1), z.maxLength(256));
const ids = z
  .pipe(
    z.array(id).check(z.maxLength(100)),
    z.transform((list) => [...new Set(list)]),
  )
  .check(z.refine((list) => list.length >= 2, 'must name two or more lessons'));
const note = z.optional(z.string().check(z.maxLength(2000)));
const detail = z.string().check(z.trim(), z.minLength(1, 'must not be empty'));
export const detailFields = {
  errorPattern: z.optional(detail.check(z.maxLength(2000))),
  correctApproach: z.optional(detail.check(z.maxLength(2000))),
  contexts: z.optional(z.array(detail.check(z.maxLength(maxContextLength))).check(z.maxLength(maxContexts))),
  runId: z.optional(nameSchema),
};
export const voteFields = { id, vote: z.enum(['helpful', 'harmful']), voter: z.optional(id), task: note, note };
const fields = {
  section: z.optional(sectionSchema),
  metadata: z.optional(metadataSchema),
  locked: z.optional(z.boolean()),
  byPerson: z.optional(z.boolean()),
};

const operationsOf = (object: typeof z.strictObject): z.ZodMiniType<Operation> =>
  z.discriminatedUnion(
    'type',
    [
      object({ type: z.literal('add'), content: contentSchema, ...fields, ...detailFields }),
      object({ type: z.literal('update'), id, content: z.optional(contentSchema), ...fields }),
      object({ type: z.literal('combine'), ids, content: contentSchema }),
      object({ type: z.literal('retire'), id, reason: note, supersededBy: z.optional(id) }),
      object({ type: z.literal('restore'), id }),
      object({ type: z.literal('keep'), ids }),
      object({ type: z.literal('vote'), ...voteFields, runId: z.optional(id) }),
    ],
    'must be add, update, combine, retire, restore, keep or vote',
  ) as z.ZodMiniType<Operation>;

/** A Curator's extra fields are dropped, and a person's refused. */
export const operationSchema = operationsOf(z.object);
export const strictOperationSchema = operationsOf(z.strictObject);
