import { z } from 'zod';
import { nothing } from '../fields.ts';
import * as playbook from '../playbook-schemas.ts';
import { type Route, roles } from '../route.ts';

export const accessRoutes = {
  getAccess: {
    method: 'GET',
    path: '/v1/access',
    role: 'read',
    summary: "The playbook's name, and the key's role and scope",
    input: nothing,
    output: z.object({
      name: z.string(),
      role: z.enum(roles),
      scope: playbook.scope,
      learning: z.enum(['background', 'external', 'off']).describe('With `off`, nothing can be written.'),
    }),
  },
  getOpenApi: {
    method: 'GET',
    path: '/v1/openapi.json',
    role: 'read',
    summary: 'The OpenAPI 3.1 document',
    input: nothing,
    output: z.record(z.string(), z.unknown()),
  },
} as const satisfies Record<string, Route>;
