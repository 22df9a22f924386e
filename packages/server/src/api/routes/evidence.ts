import { z } from 'zod';
import { evidence, ownLesson, tryLine, tryRequest } from '../evidence-schemas.ts';
import { limit, nothing } from '../fields.ts';
import { count, name } from '../playbook-schemas.ts';
import type { Route } from '../route.ts';

export const evidenceRoutes = {
  getBulletEvidence: {
    method: 'GET',
    path: '/v1/bullets/:id/evidence',
    role: 'admin',
    summary: "A lesson's trial and measured effect",
    input: nothing,
    output: evidence,
  },
  getProposalEvidence: {
    method: 'GET',
    path: '/v1/proposals/:id/evidence',
    role: 'admin',
    summary: "A proposal's trial. `scope` must be the proposal's own",
    input: nothing,
    output: evidence,
  },
  estimateTry: {
    method: 'POST',
    path: '/v1/try/estimate',
    role: 'admin',
    summary: "About what a try's answers will cost. A judge's calls and replies after a tool's result come on top",
    input: tryRequest,
    output: z.object({ runs: count, calls: count, tokens: count }),
  },
  tryChange: {
    method: 'POST',
    path: '/v1/try',
    role: 'admin',
    summary: 'Answer stored runs without a change and with it. Progress comes first, and then a report or an error',
    input: tryRequest,
    output: tryLine,
    isStreamed: true,
  },
  listOwnLessons: {
    method: 'GET',
    path: '/v1/own-lessons',
    role: 'admin',
    summary: "Users' own lessons in the scope and below it, oldest first, with who taught each",
    input: z.strictObject({
      userId: name.optional().describe("Only this user's."),
      id: name.optional().describe("Only this one. `scope` must be the lesson's own."),
      after: name.optional(),
      limit: limit(20, 100),
    }),
    output: z.object({
      lessons: z.array(ownLesson),
      next: z.string().optional().describe('The `after` of the next page, if there is one.'),
    }),
  },
} as const satisfies Record<string, Route>;
