import { z } from 'zod';
import { done, flag, limit, number, revisionNumber } from '../fields.ts';
import * as playbook from '../playbook-schemas.ts';
import { count, name, seen } from '../playbook-schemas.ts';
import type { Route } from '../route.ts';

export const decisionsRoutes = {
  applyDelta: {
    method: 'POST',
    path: '/v1/deltas',
    role: 'admin',
    summary: 'Add, edit, lock, combine, retire or restore lessons, or settle a conflict',
    input: z.strictObject({
      operations: z.array(playbook.operation).max(1000),
      seen: z
        .union([seen, z.array(seen).max(1000)])
        .optional()
        .describe('The `seen` of each lesson or conflict that they rest on. If one has changed, the answer is 409.'),
    }),
    output: playbook.applyResult,
  },
  listProposals: {
    method: 'GET',
    path: '/v1/proposals',
    role: 'admin',
    summary: 'The changes that wait, oldest first',
    input: z.strictObject({
      id: name.optional().describe('Keeps only this one, of exactly this scope.'),
      includeBelow: flag,
      includeRejected: flag,
      isServed: z
        .stringbool()
        .optional()
        .describe("`true` keeps only users' own lessons, and `false` only what needs a person."),
      userId: name.optional(),
      offset: number.int().min(0).default(0),
      limit: number.int().min(1).optional(),
    }),
    output: z.object({ proposals: z.array(playbook.proposal), total: count.describe('Before `offset` and `limit`.') }),
  },
  approveProposal: {
    method: 'POST',
    path: '/v1/proposals/:id/approve',
    role: 'admin',
    summary: "Approve a proposal. `scope` must be the proposal's own, and a rejected one needs `seen`",
    input: playbook.proposalEdit,
    output: playbook.applyResult,
  },
  rejectProposal: {
    method: 'POST',
    path: '/v1/proposals/:id/reject',
    role: 'admin',
    summary: "Reject a proposal. `scope` must be the proposal's own",
    input: playbook.proposalDecision,
    output: done,
  },
  listConflicts: {
    method: 'GET',
    path: '/v1/conflicts',
    role: 'admin',
    summary: 'Pairs of lessons that may contradict each other',
    input: z.strictObject({ includeBelow: flag }),
    output: z.object({ conflicts: z.array(playbook.conflict) }),
  },
  listHistory: {
    method: 'GET',
    path: '/v1/history',
    role: 'admin',
    summary: 'Revisions with their changes, newest first',
    input: z.strictObject({ before: revisionNumber.optional(), limit: limit(20, 200) }),
    output: z.object({
      revisions: z.array(playbook.revision),
      next: count.optional().describe('The `before` of the next page, if there is one.'),
    }),
  },
  getDiff: {
    method: 'GET',
    path: '/v1/diff',
    role: 'admin',
    summary: 'The net difference between two revisions, in either direction',
    input: z.strictObject({ from: revisionNumber.optional(), to: revisionNumber.optional() }),
    output: playbook.diff,
  },
  rollback: {
    method: 'POST',
    path: '/v1/rollback',
    role: 'admin',
    summary: 'Append a revision that brings back an earlier one',
    input: z.strictObject({
      revision: count,
      seen: count
        .optional()
        .describe('The latest revision that you have seen. If there is another, the answer is 409.'),
      expectedRevision: count.optional().describe('Another name for `seen`.'),
    }),
    output: z.object({ revision: count }),
  },
  undoRevision: {
    method: 'POST',
    path: '/v1/undo',
    role: 'admin',
    summary: 'Append a revision that undoes one alone. If later changes stand on it, the answer is 409',
    input: z.strictObject({ revision: count }),
    output: z.object({ revision: count }),
  },
} as const satisfies Record<string, Route>;
