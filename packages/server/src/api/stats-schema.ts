import { z } from 'zod';
import { count, scope } from './playbook-schemas.ts';

const meanScore = z.number().optional();
const block = z.object({ calls: count, inputTokens: z.number(), cachedTokens: z.number() });
const usage = block.extend({ outputTokens: z.number() });
const arm = z.object({ count: z.number(), meanScore });

const interval = z.tuple([z.number(), z.number()]);
const holdout = z
  .object({
    share: z.number(),
    withPlaybook: arm,
    heldOut: arm,
    lift: z.number().optional(),
    interval,
    verdict: z.enum(['better', 'worse', 'cannot tell']),
  })
  .optional();

export const stats = z.object({
  holdout,
  days: z.array(
    z.object({
      date: z.string(),
      scoredRuns: z.number(),
      meanScore,
      usage: z.object({ reflector: usage, curator: usage, judge: usage, trial: usage }),
      block,
      playbook: z.object({ bullets: count, tokens: count }),
    }),
  ),
  budget: z.object({ used: z.number(), limit: z.number().optional() }),
  runs: z.object({ pending: count, failed: count }),
  playbook: z.object({
    revision: count,
    bullets: count,
    tokens: count,
    maxBullets: count.optional(),
    maxPlaybookTokens: count.optional(),
  }),
});

export const tenant = z.object({
  scope,
  lessons: count,
  scoredRuns: z.number(),
  conversations: z.number().describe('Each counts once, on the day of its latest scored run.'),
  meanScore,
  interval: interval.optional().describe('95%. Absent with fewer than 10 conversations.'),
  holdout,
  learningTokens: z.number(),
  blockTokens: z.number().describe("An estimate of what lessons added to the app's own calls."),
});

export const scopeCounts = z.object({ scope, lessons: count, proposals: count, conflicts: count });

export const today = z.object({
  hasRuns: z.boolean(),
  hasLessons: z.boolean(),
  review: z.object({
    proposals: count,
    conflicts: count,
    scopeCount: count,
    scopes: z.array(scopeCounts).describe('The five where the most waits.'),
  }),
  failedRuns: count.describe('Runs whose learning failed.'),
  unmatched: z.object({
    count: count.describe('Run ids that have had feedback for over a minute, and no run. At most 100.'),
    examples: z.array(z.object({ scope, runId: z.string(), createdAt: z.string() })),
  }),
  isBudgetSpent: z.boolean(),
  rollbacks: z
    .array(z.object({ scope, revision: count, createdAt: z.string() }))
    .describe('The latest five automatic ones of the last seven days.'),
});

export const policy = z.object({
  maxPlaybookTokens: count.nullable(),
  maxBullets: count.nullable(),
  retention: z.number().nullable().describe('In milliseconds.'),
  review: z.enum(['screened', 'all', 'none']),
  minSupport: count.nullable(),
  redact: z.enum(['built-in', 'function', 'off']),
  holdout: z.number(),
  autoRollback: z.boolean(),
  dailyTokenBudget: count.nullable().optional().describe('All scopes share it, so only the root is told.'),
  sections: z.array(z.string()).nullable(),
  refine: z.enum(['proactive', 'lazy']),
  similarityThreshold: z.number(),
  passScore: z.number(),
  successSampleRate: z.number(),
  trial: z.boolean(),
});
