import { z } from 'zod';
import * as playbook from '../playbook-schemas.ts';
import { count, name } from '../playbook-schemas.ts';
import type { Route } from '../route.ts';

export const forgetRoutes = {
  forget: {
    method: 'POST',
    path: '/v1/forget',
    role: 'admin',
    summary: 'Erase a run, a user or the whole scope, for good',
    input: z
      .strictObject({ runId: name.optional(), userId: name.optional(), wholeScope: z.literal(true).optional() })
      .refine((subject) => Object.keys(subject).length === 1, 'It needs exactly one of runId, userId and wholeScope'),
    output: z.object({
      found: z.boolean().describe('False if nothing was there to erase. A run is found only in its own scope.'),
      runs: count,
      bullets: count,
      reverted: count,
      votes: count,
      proposals: count,
      changes: z
        .array(
          z.object({
            scope: playbook.scope,
            bulletId: z.string(),
            change: z.enum(['erased', 'reverted', 'reworded', 'restored', 'retired', 'kept']),
            byPerson: z.boolean(),
          }),
        )
        .describe("What became of each lesson that it concerned, within the key's scope."),
    }),
  },
} as const satisfies Record<string, Route>;
