import { z } from 'zod';
import { errorBody } from './error-schema.ts';
import { count, name, proposal, scope, time } from './playbook-schemas.ts';

export const effect = z
  .object({
    from: z.enum(['trial', 'removal']).describe("The lesson's own trial, or the latest try of its removal."),
    runs: count.describe('How many runs were answered and scored.'),
    fixed: count.describe('How many of those are right only with the lesson.'),
    broken: count.describe('How many are right only without it.'),
  })
  .optional()
  .describe('What its present text was measured to do. Absent if it is untried.');

const interval = z.tuple([z.number(), z.number()]).describe('The 95% interval of the change in the share that passes.');
const verdict = z.enum(['passed', 'failed', 'untried']);
const runLink = z.object({ id: z.string(), input: z.string().optional().describe('Absent once the run has expired.') });
const runLinks = z.array(runLink);
const wording = z.object({
  content: z.string(),
  verdict,
  reason: z.string(),
  before: z.string().optional().describe("The run's answer without the lesson."),
  after: z.string().optional().describe("The run's answer with it."),
});

export const evidence = z.object({
  effect,
  trial: z
    .object({
      scope: scope.describe('Where its runs are.'),
      verdict,
      fixed: runLinks,
      kept: runLinks.describe('The other runs that are right with it.'),
      broken: runLinks,
      unnamed: z
        .object({ fixed: count, kept: count, broken: count })
        .optional()
        .describe(
          "How many more of each there were. Ids are not kept of forgotten runs, nor of the other runs that a user's own lesson was tried on.",
        ),
      record: wording
        .extend({ run: runLink, lost: z.array(wording).describe('The wordings that failed on that run.') })
        .optional()
        .describe('What its own run holds. Absent once that has expired, is forgotten or is learned from anew.'),
    })
    .optional()
    .describe("Absent if its present text had no trial, or had it in a scope above the key's."),
  removal: z
    .object({ scope, interval, fixed: runLinks, broken: runLinks, createdAt: time })
    .optional()
    .describe('The latest try of its removal, told as what the lesson does, with up to 20 runs of each kind.'),
});

const content = z.string().max(8000);

export const tryRequest = z.strictObject({
  change: z.union(
    [
      z.strictObject({ add: content }),
      z.strictObject({ proposal: name, content: content.optional() }),
      z.strictObject({ edit: name, content }),
      z.strictObject({ remove: name }),
    ],
    'must be one of { add }, { proposal, content? }, { edit, content } and { remove }',
  ),
  runs: z
    .union([z.int().min(1).max(1000), z.array(name).min(1).max(1000)])
    .optional()
    .describe('Ids, or how many of the nearest to take. The default is 20.'),
});

const side = z
  .object({ output: z.string(), passes: z.boolean().optional().describe('Absent if nothing could tell.') })
  .optional()
  .describe('Absent if the run could not be answered.');
const indexes = z.array(count).describe('Indexes of `rows`.');

export const tryLine = z.discriminatedUnion('type', [
  z.object({ type: z.literal('progress'), done: count, total: count }),
  z.object({
    type: z.literal('report'),
    rows: z.array(z.object({ runId: z.string().optional(), input: z.string(), before: side, after: side })),
    fixed: indexes,
    broken: indexes,
    unscored: indexes,
    gain: z.number(),
    interval,
    verdict: z.enum(['better', 'worse', 'cannot tell']),
  }),
  errorBody.extend({ type: z.literal('error') }),
]);

export const ownLesson = proposal.extend({
  supportNeeded: count,
  teachers: z.array(
    z.object({
      userId: z.string().optional().describe('Absent once their runs that taught it have expired.'),
      isAnonymous: z.boolean().describe('It stands for all who named no user.'),
      runId: z.string().optional(),
      content: z.string().describe('Their own wording.'),
    }),
  ),
});
