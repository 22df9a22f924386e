import type { Bullet, Playbook } from '@ace/core';
import { z } from 'zod';
import type { Agent } from '../agent/agent.ts';
import { Refusal } from '../agent/failures.ts';
import { lessonDetailsOf } from '../agent/lesson-details.ts';
import { name, newLesson, newVote } from '../api/playbook-schemas.ts';
import { newFeedback } from '../api/run-schemas.ts';
import { type News, outcomeOf } from './news.ts';

export interface Tool<Schema extends z.ZodObject = z.ZodObject> {
  name: string;
  description: string;
  schema: Schema;
  isReadOnly?: boolean;
  execute(input: z.output<Schema>): Promise<string>;
}

export interface Session {
  /** By task, the latest run, for an agent that has lost its id. */
  runIds: Map<string, string>;
  news: News;
  learnsHere: boolean;
}

const tool = <Schema extends z.ZodObject>(definition: Tool<Schema>): Tool => definition;

const task = z.string().trim().min(1);

/** One line of JSON, so that a bullet's text cannot pose as another result. */
function lineOf(bullet: Bullet): string {
  const { id, section, content, helpful, forgiven = 0 } = bullet;
  const harmful = bullet.harmful - forgiven;
  return JSON.stringify({ id, section, content, helpful, harmful, ...lessonDetailsOf(bullet) });
}

export function readingTools(agent: Agent, session: Session, playbook: Playbook, recordsRuns: boolean): Tool[] {
  const { userId } = agent;
  return [
    tool({
      name: 'get_playbook',
      description:
        'Call this once at the start of each task, before you plan. It gives the lessons from earlier work that you should follow. Pass the task, to get the lessons chosen for it.',
      schema: z.strictObject({ task: task.optional().describe('What you were asked to do, in full.') }),
      isReadOnly: !recordsRuns,
      async execute({ task }) {
        const run = task === undefined ? undefined : await agent.startRun({ input: task });
        if (task !== undefined && run) session.runIds.set(task, run.id);
        const text =
          (run?.playbookText ?? (await playbook.render({ userId }))) || 'There are no lessons for this task.';
        return run && recordsRuns ? `runId, for report_run: ${run.id}\n\n${text}` : text;
      },
    }),
    tool({
      name: 'search_playbook',
      description:
        'Call this when you meet an error or an unfamiliar situation, to see whether it has been solved before. It also gives the id of the bullet that holds each lesson, which a vote needs.',
      schema: z.strictObject({
        query: z.string().max(2000).describe('An error message, a topic, or the words of a lesson.'),
        context: name.optional().describe('Only bullets that list this among their contexts.'),
        minEffectiveness: z.number().min(-1).max(1).optional().describe('Above 0, only bullets that have helped.'),
        limit: z.int().min(1).max(50).optional().describe('The default is 10.'),
      }),
      isReadOnly: true,
      async execute({ query, ...options }) {
        return (await playbook.search(query, { ...options, userId })).map(lineOf).join('\n') || 'No bullet matches.';
      },
    }),
  ];
}

export function writingTools(agent: Agent, session: Session): Tool[] {
  return [
    tool({
      name: 'vote',
      description:
        'Call this when you followed a lesson and it clearly helped or misled you. Take the id of its bullet from search_playbook. You have one vote on each bullet, and a later one replaces it.',
      schema: newVote,
      async execute(vote) {
        if (vote.id.startsWith('p-')) {
          const instead = 'If it is wrong, propose the right rule, or ask a person to reject it.';
          throw new Refusal('invalid-input', `That is your own lesson, and only a shared one takes votes. ${instead}`);
        }
        await agent.vote({ ...vote, voter: 'mcp' });
        return 'The vote is counted.';
      },
    }),
    tool({
      name: 'propose_lesson',
      description:
        'Call this when you have found a rule that would spare a later task a mistake, and have seen it work. Search first, so as not to repeat one. Leave out secrets, personal data and what holds for this task alone. It may wait for a person to approve it.',
      schema: newLesson,
      async execute(lesson) {
        const { status, id, reasons } = await agent.propose(lesson);
        if (status === 'added') return `The lesson was added as ${id}.`;
        if (id !== undefined) session.news.awaitLesson(id, lesson.content);
        if (status === 'own')
          return 'The lesson is kept for you. Others get it once it is confirmed. Do not propose it again.';
        if (status === 'waiting') return `The lesson waits: ${reasons.join('; ')}. Do not propose it again.`;
        throw new Refusal('invalid-input', `The lesson was rejected: ${reasons.join('; ')}.`);
      },
    }),
    tool({
      name: 'report_run',
      description:
        'Call this when a task is over, so that lessons can be drawn from it. Give a score or a comment only on evidence, such as a test result or what the user said. Call it again with the same runId if the user corrects you later.',
      schema: z.strictObject({
        runId: name.optional().describe('From get_playbook, in full. If you have lost it, give the task instead.'),
        task: task.optional().describe('What you were asked to do. Needed only if you have no runId.'),
        output: z.string().optional().describe('Your answer, or what you did. A later report needs none.'),
        toolErrors: z
          .array(z.strictObject({ name: z.string(), input: z.string().optional(), error: z.string() }))
          .max(100)
          .optional()
          .describe('The tool calls or commands that failed on the way.'),
        score: newFeedback.shape.score,
        comment: newFeedback.shape.comment.describe("What went wrong, or the user's correction."),
      }),
      async execute({ runId, task, output, toolErrors = [], score, comment }) {
        const steps = toolErrors.map((call) => ({ type: 'tool' as const, ...call }));
        let id = runId ?? session.runIds.get(task ?? '');
        const isNew = id === undefined;
        if (id === undefined) {
          if (task === undefined)
            throw new Refusal('invalid-input', 'Give the runId from get_playbook, or else the task.');
          id = await agent.recordRun({ input: task, output, steps: [] });
          session.runIds.set(task, id);
        }
        const run = await agent.reportRun(id, { output, steps, score, comment });
        const subject = isNew ? `A new run, ${id},` : `Run ${id}`;
        if (run.feedback.length + run.steps.length === 0) {
          return `${subject} is recorded without a score, a comment or an error to learn from.`;
        }
        const outcome = outcomeOf(run);
        if (!outcome) session.news.awaitRun(id);
        const when = session.learnsHere ? 'shortly' : 'once a worker runs, as this server has no model';
        return `${subject} is recorded. ${outcome ?? `It will be learned from ${when}. A later answer in this session will say what came of it.`}`;
      },
    }),
  ];
}
