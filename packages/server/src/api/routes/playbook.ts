import { z } from 'zod';
import { effect } from '../evidence-schemas.ts';
import { flag, limit, nothing, number, userId } from '../fields.ts';
import { bullet, count, name } from '../playbook-schemas.ts';
import type { Route } from '../route.ts';
import * as runs from '../run-schemas.ts';

export const playbookRoutes = {
  getPlaybookText: {
    method: 'GET',
    path: '/v1/playbook/text',
    role: 'read',
    summary: 'The whole block for a prompt, without a run',
    input: z.strictObject({ userId }),
    output: z.object({ playbookText: z.string() }),
  },
  getPlaybook: {
    method: 'GET',
    path: '/v1/playbook',
    role: 'read',
    summary: 'The lessons, inherited ones first, and the token budget',
    input: z.strictObject({ includeRetired: flag.describe('Needs an admin key.'), userId }),
    output: z.object({
      revision: count,
      bullets: z.array(bullet.extend({ tokens: count, effect })),
      ownLessons: z
        .array(bullet.pick({ id: true, content: true }))
        .describe("The user's own, which follow the shared ones."),
      tokens: count.describe("What the scope's own active lessons take of `maxPlaybookTokens`."),
      maxPlaybookTokens: count.optional().describe('Absent until a policy sets it.'),
      maxBullets: count.optional(),
      sections: z.array(z.string()).optional().describe('Present if the sections are fixed.'),
    }),
  },
  searchPlaybook: {
    method: 'GET',
    path: '/v1/search',
    role: 'read',
    summary: 'The active lessons that are most relevant to a query',
    input: z.strictObject({
      query: z.string().max(2000).default('').describe('An empty one gives the most effective first.'),
      context: name.optional(),
      userId,
      limit: limit(10, 200),
      minEffectiveness: number.min(-1).max(1).default(-1),
    }),
    output: z.object({ bullets: z.array(bullet) }),
  },
  getStory: {
    method: 'GET',
    path: '/v1/bullets/:id',
    role: 'admin',
    summary: 'A lesson with the runs that taught it, its changes and its votes',
    input: nothing,
    output: runs.story,
  },
} as const satisfies Record<string, Route>;
