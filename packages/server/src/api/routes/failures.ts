import { z } from 'zod';
import { flag, limit, next, number, offset } from '../fields.ts';
import { count, scope, time } from '../playbook-schemas.ts';
import type { Route } from '../route.ts';

const group = z.object({
  id: z.string(),
  scope,
  kind: z.enum(['tool-error', 'correction', 'low-score']),
  title: z.string().describe("One line, drawn from its first example. It may be a user's text."),
  count: count.describe('Of runs. One run may be in several groups.'),
  occurrences: count.describe('As `count`, but an error that a run met three times counts three times.'),
  days: z.array(z.object({ date: z.string(), count })).describe('The UTC days on which it happened, oldest first.'),
  examples: z
    .array(z.object({ runId: z.string(), createdAt: time, input: z.string(), text: z.string() }))
    .describe('Up to three runs, newest first. `text` is the error, the correction, or the answer that scored low.'),
  lessons: z.array(
    z.object({
      id: z.string().describe("A lesson's if it is `live` or `retired`, and otherwise a proposal's."),
      status: z.enum(['live', 'own', 'waiting', 'retired']),
      content: z.string(),
      liveAt: time.optional(),
    }),
  ),
  cameBack: z
    .object({ count, lastAt: time })
    .optional()
    .describe('The runs that began after the first of its live lessons went live.'),
});

export const failuresRoutes = {
  listFailures: {
    method: 'GET',
    path: '/v1/failures',
    role: 'admin',
    summary: 'Failures, grouped by their cause, largest first',
    input: z.strictObject({
      includeBelow: flag,
      days: number.int().min(1).max(366).optional().describe('Keeps those that happened within this many days.'),
      offset,
      limit: limit(50, 200),
    }),
    output: z.object({ failures: z.array(group), next }),
  },
} as const satisfies Record<string, Route>;
