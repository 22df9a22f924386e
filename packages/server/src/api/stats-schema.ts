import { z } from 'zod';
import { count } from './playbook-schemas.ts';

const meanScore = z.number().optional();
const block = z.object({ calls: count, inputTokens: z.number(), cachedTokens: z.number() });
const usage = block.extend({ outputTokens: z.number() });
const arm = z.object({ count: z.number(), meanScore });

export const stats = z.object({
  holdout: z
    .object({
      share: z.number(),
      withPlaybook: arm,
      heldOut: arm,
      lift: z.number().optional(),
      interval: z.tuple([z.number(), z.number()]),
      verdict: z.enum(['better', 'worse', 'cannot tell']),
    })
    .optional(),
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
