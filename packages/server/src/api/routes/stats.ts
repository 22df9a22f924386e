import { z } from 'zod';
import { limit, next, nothing, number } from '../fields.ts';
import { count } from '../playbook-schemas.ts';
import type { Route } from '../route.ts';
import { policy, scopeCounts, stats, tenant, today } from '../stats-schema.ts';

const days = limit(30, 366);
const page = {
  query: z.string().max(600).optional().describe("A part of the scope's name, in any case."),
  offset: number.int().min(0).default(0),
  limit: limit(20, 100),
};

export const statsRoutes = {
  getStats: {
    method: 'GET',
    path: '/v1/stats',
    role: 'admin',
    summary: 'Scores, size and cost by day, and the holdout lift',
    input: z.strictObject({ days }),
    output: stats,
  },
  getToday: {
    method: 'GET',
    path: '/v1/today',
    role: 'admin',
    summary: 'What needs a person, in this scope and those below it',
    input: nothing,
    output: today,
  },
  listScopes: {
    method: 'GET',
    path: '/v1/scopes',
    role: 'admin',
    summary: 'This scope and all those below it, by name, each with its own counts',
    input: z.strictObject(page),
    output: z.object({ scopes: z.array(scopeCounts.extend({ runs: count })), total: count, next }),
  },
  listTenants: {
    method: 'GET',
    path: '/v1/tenants',
    role: 'admin',
    summary: 'The score and cost of each scope one level down, by name',
    input: z.strictObject({ ...page, days }),
    output: z.object({ tenants: z.array(tenant), total: count, next }),
  },
  getElsewhere: {
    method: 'GET',
    path: '/v1/elsewhere',
    role: 'admin',
    summary: "Where lessons are that this scope's playbook does not show",
    input: nothing,
    output: z.object({
      scopes: z.array(scopeCounts).describe('The five scopes below that have the most lessons.'),
      scopeCount: count,
      hasOwnLessons: z.boolean(),
      otherNames: z.array(z.string()).describe("The store's other playbooks, for a root key with `wholeStore`."),
    }),
  },
  getPolicy: {
    method: 'GET',
    path: '/v1/policy',
    role: 'admin',
    summary: 'The policy that this server works under, and the part of it that is stored',
    input: nothing,
    output: z.object({ inForce: policy, stored: policy.partial() }),
  },
} as const satisfies Record<string, Route>;
