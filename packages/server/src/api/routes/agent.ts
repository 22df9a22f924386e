import { z } from 'zod';
import { done } from '../fields.ts';
import * as playbook from '../playbook-schemas.ts';
import { name } from '../playbook-schemas.ts';
import type { Route } from '../route.ts';
import * as runs from '../run-schemas.ts';

export const agentRoutes = {
  startRun: {
    method: 'POST',
    path: '/v1/runs',
    role: 'write',
    summary: 'Start a run, and get the block for its input',
    input: runs.runStart,
    output: z.object({ id: z.string(), playbookText: z.string(), placement: z.enum(['system', 'user']) }),
  },
  endRun: {
    method: 'POST',
    path: '/v1/runs/:id/end',
    role: 'write',
    summary: "Report a run's steps and output",
    input: runs.runEnd,
    output: z.object({ outcome: runs.outcome }),
  },
  giveFeedback: {
    method: 'POST',
    path: '/v1/runs/:id/feedback',
    role: 'write',
    summary: 'Give feedback on a run',
    input: runs.newFeedback,
    output: z.object({ known: z.boolean().describe('False while the scope has no such run. The feedback is kept.') }),
  },
  withdrawFeedback: {
    method: 'POST',
    path: '/v1/runs/:id/feedback/withdraw',
    role: 'write',
    summary: 'Take back feedback, and what it taught',
    input: runs.withdrawal,
    output: z.object({ withdrawn: z.boolean().describe('False if no such feedback stood.') }),
  },
  vote: {
    method: 'POST',
    path: '/v1/votes',
    role: 'write',
    summary: 'Vote on a lesson',
    input: playbook.newVote.extend({
      voter: name.optional().describe('Only a label: a key has one vote on a lesson.'),
    }),
    output: done,
  },
  proposeLesson: {
    method: 'POST',
    path: '/v1/proposals',
    role: 'write',
    summary: 'Offer a lesson, which meets the same checks as a learned one',
    input: playbook.newLesson,
    output: playbook.lessonResult,
  },
} as const satisfies Record<string, Route>;
