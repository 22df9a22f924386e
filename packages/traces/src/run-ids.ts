import { createHash, type Hash } from 'node:crypto';
import type { RecordedRun } from '@ace/core';
import { asName, sha256Of } from '@ace/core/adapter';
import type { Conversation, RowIdentity } from './conversation.ts';
import { asText } from './fields.ts';

const dayMs = 86_400_000;

const numberOf = (hash: Hash): number => Number.parseInt(hash.digest('hex').slice(0, 13), 16);
const hashOf = (...parts: unknown[]): Hash => createHash('sha256').update(JSON.stringify(parts));
const idOf = (...parts: unknown[]): string => `import-${sha256Of(parts).slice(0, 24)}`;

/** What stays the same as a conversation grows. Its opening alone does not tell it from others, nor does its user. */
function anchorOf({ identity }: Conversation, { userId, scope = [], conversationId }: RecordedRun): unknown {
  if (typeof identity === 'string' || identity.reply !== undefined) return undefined;
  const time = identity.start;
  const isTelling = time !== undefined && (userId !== undefined || time % dayMs !== 0);
  const name = identity.id === undefined ? (conversationId ?? (isTelling ? time : undefined)) : asText(identity.id);
  return name === undefined ? undefined : [name, conversationId, userId, scope];
}

/** A number for each length that its messages have had. The last is for all of them. */
function stagesOf(file: string, anchor: unknown, { messages }: RowIdentity): number[] {
  const hash = hashOf(file, anchor);
  return messages.map((message) => numberOf(hash.update(asText(message)).copy()));
}

/**
 * Gives conversations the ids that they had in earlier exports, which is how each counts once. Those that
 * may have grown share an id if they open alike, and `runs.import` tells them apart. It keeps a number for each row.
 */
export class RunIds {
  readonly #ends = new Set<number>();

  /** Of every conversation, before any is given its id. */
  note(file: string, conversation: Conversation, run: RecordedRun): void {
    const { identity } = conversation;
    if (typeof identity === 'string' || identity.id !== undefined) return;
    const anchor = anchorOf(conversation, run);
    if (anchor) this.#ends.add(stagesOf(file, anchor, identity).at(-1) as number);
  }

  /** For one pass. */
  namer(): (file: string, conversation: Conversation, run: RecordedRun) => string {
    const twins = new Map<number, number | number[]>();
    /** Among the file's rows in the same words, which differ only in `mark`. */
    function placeAmong(words: number, mark: unknown): number {
      const own = numberOf(hashOf(mark));
      const marks = [...new Set([twins.get(words) ?? [], own].flat())];
      twins.set(words, marks.length === 1 ? own : marks);
      return marks.indexOf(own);
    }

    return (file, conversation, run) => {
      const { identity, entries } = conversation;
      const { userId, scope = [], conversationId, createdAt } = run;
      if (typeof identity === 'string') return asName(`trace-${identity}`) || idOf(identity, userId, scope);
      const { id, messages, reply, verdict } = identity;
      const anchor = anchorOf(conversation, run);
      const opening = entries.find((entry) => entry.role === 'user');
      const asked = opening?.role === 'user' && opening.parts;
      if (anchor && id !== undefined) return idOf(anchor, asked);
      const stages = anchor ? stagesOf(file, anchor, identity) : [];
      const end = stages.pop();
      // A file that has a conversation at two lengths is a log of calls, and each has feedback of its own.
      if (end !== undefined && !stages.some((stage) => this.#ends.has(stage)))
        return idOf(anchor, asked, placeAmong(end, createdAt));
      const words = sha256Of([messages, reply, id, createdAt, conversationId, userId, scope]);
      // With no id and no date, two chats in the same words differ only in what was said of them.
      const isNameless = (id ?? createdAt ?? conversationId) === undefined;
      return idOf(words, isNameless ? placeAmong(numberOf(hashOf(file, words)), verdict) : 0);
    };
  }
}
