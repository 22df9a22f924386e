import { AceError, type AceOptions, type Store } from '@ace/core';
import { z } from 'zod';
import type { Verifier } from './types.ts';

export const limits = {
  text: 500,
  reason: 1000,
  summary: 2000,
  tasksPerChange: 50,
  openTasks: 200,
  features: 500,
  steps: 20,
} as const;

export const statuses = ['next', 'in-progress', 'blocked', 'completed', 'dropped'] as const;
export const sections = [
  'summary',
  'in-progress',
  'blocked',
  'open-features',
  'next',
  'complete-features',
  'completed',
] as const;

export function validate<Value>(schema: z.ZodType<Value>, value: unknown, subject: string): Value {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const { issues } = result.error;
  const faults = issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  const isTooLong = issues.some((issue) => issue.code === 'too_big' && issue.origin !== 'number');
  throw new AceError(isTooLong ? 'limit-exceeded' : 'invalid-input', `${subject} is not valid. ${faults.join('; ')}.`);
}

const atMost = (length: number): z.ZodString => z.string().trim().max(length, `must be at most ${length} characters`);
const text = (length: number): z.ZodString => atMost(length).min(1, 'must not be empty');
/** A model that must fill every field often says "none" with an empty string. */
const optionalText = (length: number) =>
  atMost(length)
    .nullish()
    .transform((value) => value || undefined);

/** Feature ids, and the names of verifiers and agents. They are printed without quotes. */
export const labelSchema = z
  .string()
  .regex(/^[a-z0-9][\w.@-]{0,63}$/i, 'must be 1 to 64 of A-Z, a-z, 0-9 and _ . @ -, starting with a letter or digit');

// The rules of `createAce`, whose `forget` could not name any other scope.
const keyPart = z
  .string()
  .max(256)
  .refine((part) => part.trim() !== '', 'must not be empty')
  .refine((part) => !/[\p{Cc}\p{Cs}]/u.test(part), 'must not hold control characters');

export const optionsSchema = z.strictObject({
  name: keyPart,
  scope: z
    .array(keyPart)
    .max(8)
    .refine((scope) => new TextEncoder().encode(JSON.stringify(scope)).length <= 512, 'must be at most 512 bytes')
    .default([]),
  store: z.custom<Store>((store) => (store as Store | undefined)?.version === 1, 'must be a store'),
  redact: z
    .custom<NonNullable<AceOptions['redact']>>(
      (redact) => redact === false || typeof redact === 'function',
      'must be a function, false or null',
    )
    .nullish(),
  verifiers: z
    .record(
      labelSchema,
      z.custom<Verifier>((verifier) => typeof verifier === 'function', 'must be a function'),
    )
    .default({}),
  verifierTimeoutMs: z.int32().positive().default(300_000),
  maxBriefingTokens: z.int().min(400).default(2000),
});

const taskChangeSchema = z
  .strictObject({
    id: z.int().positive().nullish(),
    text: optionalText(limits.text),
    status: z.enum(statuses),
    reason: optionalText(limits.reason),
    feature: optionalText(64).pipe(labelSchema.optional()),
  })
  .refine(({ id, text }) => id ?? text, 'needs the `id` of an open task, or the `text` of a new one');
export type ValidTaskChange = z.infer<typeof taskChangeSchema>;

export const changeSchema = z
  .strictObject({
    summary: optionalText(limits.summary),
    tasks: z
      .array(taskChangeSchema)
      .max(limits.tasksPerChange, `must be at most ${limits.tasksPerChange} at a time`)
      .nullish(),
    agent: labelSchema.optional(),
  })
  .refine(({ summary, tasks }) => summary ?? tasks?.length, 'It needs a `summary` or `tasks`');

export const definitionSchema = z.strictObject({
  id: labelSchema,
  description: text(limits.text),
  verifier: labelSchema,
  steps: z
    .array(
      z.preprocess(
        (step) => (typeof step === 'string' ? { text: step } : step),
        z.strictObject({ text: text(limits.text), verifier: labelSchema.optional() }),
      ),
    )
    .min(1, 'must hold at least one step')
    .max(limits.steps, `must be at most ${limits.steps} steps`),
});

export const verdictSchema = z
  .strictObject({
    revision: z.int(),
    step: z.int(),
    verifier: labelSchema,
    passed: z.boolean(),
    reason: optionalText(limits.reason),
  })
  .refine(({ passed, reason }) => passed || reason, 'A failure needs a `reason`');

export const briefingSchema = z.strictObject({
  section: z.enum(sections).nullish(),
  skip: z.int().nonnegative().nullish(),
});
