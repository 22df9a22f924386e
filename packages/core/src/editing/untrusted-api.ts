import * as z from 'zod/mini';
import type { Playbook } from '../ace-playbook.ts';
import { userKeyOf } from '../digest.ts';
import type { Lifecycle } from '../lifecycle.ts';
import { contentSchema, detailFields, sectionSchema, voteFields } from '../playbook/operation-schema.ts';
import { voterPrefix } from '../playbook/operations.ts';
import { nameSchema } from '../playbook/scope.ts';
import type { Scope, Vote } from '../playbook/types.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import { anonymousKey } from '../review/teaching.ts';
import type { RunsVoice } from '../review/voices.ts';
import { finishText } from '../runs/text.ts';
import type { Redact } from '../runs/types.ts';
import type { Teacher } from '../store/traces.ts';
import { validate } from '../validate.ts';
import type { PlaybookWriter, Written } from './playbook-writer.ts';

/** Stands in the place of a run's id, as `forget` needs one to trace a lesson by. */
export const proposedPrefix = 'proposed:';

const userId = z.optional(nameSchema);
const lessonSchema = z.strictObject({
  content: contentSchema,
  section: z.optional(sectionSchema),
  ...detailFields,
  userId,
  trusted: z.optional(z.boolean()),
});
const voteSchema = z.strictObject({ ...voteFields, userId });

export function redactVote<Cast extends Pick<Vote, 'task' | 'note'>>(vote: Cast, redact: Redact): Cast {
  const { task, note } = vote;
  return {
    ...vote,
    ...(task && { task: finishText(task, redact, 2000) }),
    ...(note && { note: finishText(note, redact, 2000) }),
  };
}

const toResult = ({ changes, ...result }: Written): Awaited<ReturnType<Playbook['propose']>> => result;

interface Parts {
  writer: PlaybookWriter;
  lifecycle: Lifecycle;
  policy: PolicyKeeper;
  redact: Redact;
  voiceOf(scope: Scope, runs: Teacher[]): Promise<RunsVoice>;
  /** The run that a lesson or a vote names, by id or alias. One that is not stored is still traced, by its id alone. */
  citedRun(scope: Scope, idOrAlias: string): Promise<Teacher>;
}

/** What a source may do that is trusted no more than a run. It all counts as learned, and so meets the same guards. */
export function untrustedApi(parts: Parts, scope: Scope): Pick<Playbook, 'propose' | 'vote'> {
  const { writer, lifecycle, redact, citedRun } = parts;

  return {
    async propose(lesson) {
      lifecycle.assertWritable();
      const { userId, trusted, runId, contexts, ...texts } = validate(lessonSchema, lesson, 'The lesson');
      await parts.policy.recent();
      const operation = {
        type: 'add',
        ...Object.fromEntries(Object.entries(texts).map(([field, text]) => [field, text && redact(text)])),
        ...(contexts && { contexts: contexts.map((context) => redact(context)) }),
      };
      // All that it says is its author's own.
      const words = redact(texts.content);
      const said = trusted
        ? { feedback: [{ source: 'user', comment: words, trusted, createdAt: new Date().toISOString() }] }
        : { input: words };
      const teachers = [{ id: proposedPrefix + crypto.randomUUID(), userId, ...said }];
      const cited = runId === undefined ? [] : [await citedRun(scope, runId)];
      const runIds = [...cited, ...teachers].map(({ id }) => id);
      const voice = await parts.voiceOf(scope, teachers);
      const plan = { source: 'learned' as const, runIds, teachers, cited, voice };
      return toResult(await writer.apply(scope, { operations: [{ operation }] }, plan));
    },

    async vote(vote) {
      lifecycle.assertWritable();
      const { userId, ...fields } = validate(voteSchema, vote, 'The vote');
      await parts.policy.recent();
      const userKey = userId === undefined ? anonymousKey : userKeyOf(userId);
      const teacher = { id: voterPrefix + userKey, userId };
      const operation = { type: 'vote', ...redactVote(fields, redact), runId: teacher.id };
      const delta = { operations: [{ operation, userKey }] };
      return toResult(await writer.apply(scope, delta, { source: 'learned', teachers: [teacher] }));
    },
  };
}
