import { z } from 'zod';
import { flag, limit, next, offset } from '../fields.ts';
import { name } from '../playbook-schemas.ts';
import type { Route } from '../route.ts';
import * as runs from '../run-schemas.ts';

export const runListsRoutes = {
  listRuns: {
    method: 'GET',
    path: '/v1/runs',
    role: 'admin',
    summary: 'Runs, newest first',
    input: z.strictObject({
      status: runs.learningStatus.optional(),
      userId: name.optional(),
      includeBelow: flag,
      offset,
      limit: limit(50, 200),
    }),
    output: z.object({
      runs: z.array(runs.runSummary),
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
