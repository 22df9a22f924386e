import { z } from 'zod';
import { flag, limit, next, offset } from '../fields.ts';
import { name } from '../playbook-schemas.ts';
import type { Route } from '../route.ts';
import * as runs from '../run-schemas.ts';

const score = z.string().trim().min(1).or(z.number()).pipe(z.coerce.number<string | number>().min(0).max(1)).optional();
const time = z.union([z.iso.date(), z.iso.datetime({ offset: true })], 'must be a day or a time').optional();

export const runListsRoutes = {
  listRuns: {
    method: 'GET',
    path: '/v1/runs',
    role: 'admin',
    summary: 'List or search runs, newest first',
    input: z.strictObject({
      query: z
        .string()
        .max(500, 'must be at most 500 characters')
        .optional()
        .describe('Words that were all asked, answered or said in feedback.'),
      minScore: score,
      maxScore: score,
      since: time.describe('When the run happened: an ISO time, or a whole day in UTC. Both ends are included.'),
      until: time,
      result: runs.resultKind.optional().describe('What came of learning from it.'),
      status: runs.learningStatus.optional(),
      userId: name.optional(),
      includeBelow: flag,
      offset,
      limit: limit(50, 200),
    }),
    output: z.object({
      runs: z.array(runs.listedRun),
      next,
    }),
  },
  listFeedback: {
    method: 'GET',
    path: '/v1/feedback',
    role: 'admin',
    summary: 'Feedback with its outcomes: first what has no run, then that of the newest runs',
    input: z.strictObject({
      outcome: runs.feedbackOutcome.optional(),
      includeBelow: flag,
      offset,
      limit: limit(50, 200),
    }),
    output: z.object({ feedback: z.array(runs.listedFeedback), next }),
  },
} as const satisfies Record<string, Route>;
