import type { RecordedRun, Scope } from '@ace/core';
import { asName, parseScope, runOfTranscript } from '@ace/core/adapter';
import type { Conversation } from './conversation.ts';
import { timeOf } from './dates.ts';
import { feedbackOf } from './feedback.ts';
import { asText, invalid, isBlank } from './fields.ts';
import type { Survey } from './survey.ts';
import type { TraceOptions } from './types.ts';

function nameOf(value: unknown, subject: string): string | undefined {
  if (isBlank(value)) return undefined;
  // A longer number has been rounded, and may now be someone else's.
  const name = Number.isSafeInteger(value)
    ? String(value)
    : typeof value === 'string'
      ? asName(value.trim())
      : undefined;
  if (name === undefined)
    throw invalid(`its ${subject} must be text of 1 to 256 characters, or a whole number of up to 15 digits`);
  return name;
}

/** Text is one part even with a slash in it, or a tenant's name could put it under another tenant. */
const scopeOf = (value: unknown): Scope | undefined =>
  isBlank(value) ? undefined : parseScope([value].flat().map((part) => nameOf(part, 'scope') ?? ''));

/** Nothing, where no user's message was answered. */
export function toRun(conversation: Conversation, options: TraceOptions, survey: Survey): RecordedRun | undefined {
  const { entries, tools } = conversation;
  const asked = entries.findIndex(({ role }) => role === 'user');
  if (asked === -1 || entries.findLastIndex(({ role }) => role === 'assistant') < asked) {
    survey.leftOut(asked === -1 ? 'a conversation has no message from a user' : 'a conversation has no answer');
    return undefined;
  }
  const time = timeOf(conversation.date);
  const run = runOfTranscript({ entries, tools });
  return {
    ...run,
    feedback: feedbackOf(conversation, asText(run.output ?? ''), options, survey),
    scope: scopeOf(conversation.scope) ?? options.scope,
    userId: nameOf(conversation.userId, 'user'),
    conversationId: nameOf(conversation.conversationId, 'conversation id'),
    createdAt: time === undefined ? undefined : new Date(time).toISOString(),
  };
}
