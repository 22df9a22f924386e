import { done, nothing } from '../fields.ts';
import type { Route } from '../route.ts';
import * as runs from '../run-schemas.ts';

export const runRoutes = {
  getRun: {
    method: 'GET',
    path: '/v1/runs/:id',
    role: 'admin',
    summary: 'A run with its steps, feedback and reflection',
    input: nothing,
    output: runs.run,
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
