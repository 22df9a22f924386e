import { z } from 'zod';

export const name = z
  .string()
  .max(256)
  .refine(
    (text) => text.trim() !== '' && !/[\p{Cc}\p{Cs}]/u.test(text),
    'must not be empty or hold control characters',
  );
export const scope = z.array(z.string()).readonly();
export const time = z.string().describe('An ISO 8601 time.');
export const count = z.int().min(0);

const metadata = z.record(z.string(), z.unknown());
export const seen = z.string().max(600);
const shownState = seen.describe('Stands for the state in which you see it. Send it back with a change.');
const content = z.string().trim().min(1).max(8000);
const section = z.string().trim().min(1).max(100);
const note = z.string().max(2000);
const verdict = z.enum(['helpful', 'harmful']);

export const bulletVersion = z.object({
  id: z.string(),
  scope,
  section: z.string(),
  content: z.string(),
  status: z.enum(['active', 'retired']),
  origin: z.enum(['learned', 'written', 'imported']),
  locked: z.boolean(),
  supersededBy: z.string().optional(),
  metadata,
  createdAt: time,
  updatedAt: time,
});

export const bullet = bulletVersion.extend({
  byPerson: z.boolean().describe('A person wrote, edited, approved or locked it. Learning only proposes to change it.'),
  helpful: z.number(),
  harmful: z.number(),
  forgiven: z
    .number()
    .optional()
    .describe('How many of the harmful votes were on an earlier text, and no longer count.'),
  effectiveness: z.number().describe('From -1 to 1.'),
  sources: z.array(z.string()).describe('The runs that taught it. Empty but for an admin key that covers its scope.'),
  seen: shownState,
});

export const conflict = z.object({
  older: bullet,
  newer: bullet,
  scope: scope.describe('Where it can be settled.'),
  seen: shownState,
});

const fields = {
  section: section.optional(),
  metadata: metadata.optional(),
  locked: z.boolean().optional(),
  byPerson: z.boolean().optional().describe('`false` leaves the lesson to learning.'),
};
const details = {
  errorPattern: note.optional().describe('The mistake that the lesson prevents.'),
  correctApproach: note.optional().describe('What to do in its place.'),
  contexts: z
    .array(z.string().max(300))
    .max(20)
    .optional()
    .describe('Short names of the situations in which it applies.'),
  runId: name.optional().describe('The run that it was drawn from.'),
};
const ids = z.array(name).min(2).max(100);

export const operation = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('add'), content, ...fields, ...details }),
  z.strictObject({ type: z.literal('update'), id: name, content: content.optional(), ...fields }),
  z.strictObject({ type: z.literal('combine'), ids, content }),
  z.strictObject({ type: z.literal('retire'), id: name, reason: note.optional(), supersededBy: name.optional() }),
  z.strictObject({ type: z.literal('restore'), id: name }),
  z.strictObject({ type: z.literal('keep'), ids }),
  z.strictObject({
    type: z.literal('vote'),
    id: name,
    vote: verdict,
    voter: name.optional(),
    runId: name.optional(),
    task: note.optional(),
    note: note.optional(),
  }),
]);

/** An operation as core gives it back, which may be past the limits on a request. */
export const pastOperation = z.object({
  type: z.enum(['add', 'update', 'combine', 'retire', 'restore', 'keep', 'vote']),
  id: z.string().optional(),
  ids: z.array(z.string()).optional(),
  section: z.string().optional(),
  content: z.string().optional(),
  errorPattern: z.string().optional(),
  correctApproach: z.string().optional(),
  contexts: z.array(z.string()).optional(),
  reason: z.string().optional(),
  supersededBy: z.string().optional(),
  metadata: metadata.optional(),
});

export const applyResult = z.object({
  revision: count,
  applied: z.array(z.object({ id: z.string(), operation: pastOperation })),
  rejected: z.array(
    z.object({
      operation: z.unknown(),
      reason: z.string(),
      cause: z
        .union([
          z.object({ type: z.enum(['duplicate', 'changed', 'retired']), id: z.string() }),
          z.object({ type: z.literal('forgotten') }),
        ])
        .optional(),
    }),
  ),
});

export const change = z.object({
  type: z.enum(['add', 'update', 'combine', 'retire', 'restore', 'keep', 'conflict', 'rollback']),
  reason: z.string().optional(),
  before: bulletVersion.optional(),
  after: bulletVersion,
  runIds: z.array(z.string()).optional(),
  proposalId: z.string().optional(),
  approved: z.enum(['as-proposed', 'reworded']).optional().describe('A person approved it.'),
});

const scores = z.object({ count: z.number(), meanScore: z.number() });

export const revision = z.object({
  scope,
  revision: count,
  source: z.enum(['learned', 'trained', 'written', 'imported', 'refined', 'rollback', 'withdrawn', 'forgotten']),
  runIds: z.array(z.string()),
  changes: z.array(change),
  by: z.string().optional().describe('Who decided on it, as far as the key or the app knew.'),
  approval: z.enum(['as-proposed', 'edited']).optional().describe("It is a person's approval of a proposal."),
  undid: count.optional().describe('The one revision that it undid.'),
  drop: z.object({ revision: count, before: scores, after: scores }).optional().describe('Why `autoRollback` made it.'),
  createdAt: time,
});

export const diff = z.object({
  from: count,
  to: count,
  bullets: z.array(
    z.discriminatedUnion('type', [
      z.object({ type: z.literal('added'), id: z.string(), after: bulletVersion }),
      z.object({ type: z.literal('removed'), id: z.string(), before: bulletVersion }),
      z.object({ type: z.literal('changed'), id: z.string(), before: bulletVersion, after: bulletVersion }),
    ]),
  ),
});

export const vote = z.object({
  scope: scope.describe('Where it was cast.'),
  vote: verdict,
  voter: z.string().optional(),
  runId: z.string().optional(),
  task: z.string().optional(),
  note: z.string().optional(),
  createdAt: time,
});

export const proposal = z.object({
  id: z.string(),
  scope,
  status: z.enum(['waiting', 'stale', 'rejected']),
  operation: pastOperation,
  replaces: z.array(z.object({ id: z.string(), content: z.string() })),
  reasons: z.array(z.string()),
  runIds: z.array(z.string()),
  support: count,
  isServed: z.boolean().describe("It is its users' own lesson, which their runs get meanwhile. It needs no decision."),
  seen: shownState,
  createdAt: time,
  updatedAt: time,
});

export const proposalDecision = z.strictObject({
  seen: seen.optional().describe("The proposal's `seen`. If it has changed since, the answer is 409."),
});

export const proposalEdit = proposalDecision.extend({
  content: content.optional(),
  section: section.optional(),
  details: z
    .strictObject(details)
    .omit({ runId: true })
    .optional()
    .describe("In place of all of a new lesson's details."),
});

export const newVote = z.strictObject({
  id: name.describe('The id of the lesson.'),
  vote: verdict,
  task: note.optional().describe('The task on which the lesson helped or misled.'),
  note: note.optional().describe('Why.'),
});

export const newLesson = z.strictObject({
  content: content.describe('The lesson: one specific instruction that stands on its own.'),
  section: section.optional(),
  ...details,
});

export const lessonResult = z.object({
  status: z
    .enum(['added', 'own', 'waiting', 'rejected'])
    .describe('An `own` lesson serves the caller alone, until it is shared.'),
  id: z.string().optional().describe('Of the lesson if it was added, and else of the proposal.'),
  reasons: z.array(z.string()).describe('Why it waits or was rejected.'),
});
