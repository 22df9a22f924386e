import { z } from 'zod';
import { limit } from '../fields.ts';
import type { Route } from '../route.ts';
import { stats } from '../stats-schema.ts';

export const statsRoutes = {
  getStats: {
    method: 'GET',
    path: '/v1/stats',
    role: 'admin',
    summary: 'Scores, size and cost by day, and the holdout lift',
    input: z.strictObject({ days: limit(30, 366) }),
    output: stats,
  },
} as const satisfies Record<string, Route>;
