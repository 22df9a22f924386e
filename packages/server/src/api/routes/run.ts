import { z } from 'zod';
import { done, flag, limit, next, nothing, number } from '../fields.ts';
import type { Route } from '../route.ts';
import { runLesson } from '../run-lesson-schema.ts';
import * as runs from '../run-schemas.ts';

export const runRoutes = {
  getRun: {
    method: 'GET',
    path: '/v1/runs/:id',
    role: 'admin',
    summary: 'A run with its steps, its sub-agents, its feedback and what came of it',
    input: nothing,
    output: runs.run,
  },
  listRunLessons: {
    method: 'GET',
    path: '/v1/runs/:id/lessons',
    role: 'admin',
    summary: 'The lessons that a run was sent, and then all others with the reason that it was not',
    input: z.strictObject({
      sent: z.stringbool().optional().describe('Only those that it was sent, or only the others.'),
      query: z.string().max(2000).default('').describe('An id, or words that the lesson must all hold.'),
      includeOtherScopes: flag.describe("Also the key's scopes that the run does not inherit from."),
      offset: number.int().min(0).default(0),
      limit: limit(20, 200),
    }),
    output: z.object({ lessons: z.array(runLesson), next }),
  },
  retryRun: {
    method: 'POST',
    path: '/v1/runs/:id/retry',
    role: 'admin',
    summary: 'Put a run whose learning has failed back in line',
    input: nothing,
    output: done,
  },
} as const satisfies Record<string, Route>;
