import type { Conversation, Notes, Score } from '../conversation.ts';
import { flatten, isBlank, keyOf } from '../fields.ts';
import type { TraceOptions } from '../types.ts';
import { messagesOfTrace } from './thread.ts';
import type { Span } from './types.ts';

/** Metadata is full of what nobody needs, but a lesson that lost its owner would reach everybody. */
const namesTenant =
  /(?:^|\.)(?:scope|tenant|org|organi[sz]ation|workspace|account|customer|team)(?:\.?(?:id|name|slug))?$/;
const namesUser = /(?:^|\.)(?:end)?user(?:\.?(?:id|name|email))?$/;

export function readTrace(
  unordered: Span[],
  scores: Score[],
  options: TraceOptions,
  notes: Notes,
): Conversation | undefined {
  const spans = unordered.toSorted((a, b) => (a.start ?? 0) - (b.start ?? 0));
  const messages = messagesOfTrace(spans, notes);
  if (!messages) return undefined;

  const given = (key: 'labels' | 'resource'): [string, unknown][] => [
    ...new Map(spans.toReversed().flatMap((span) => flatten(span[key] ?? {}).filter(([, value]) => !isBlank(value)))),
  ];
  const labels = given('labels');
  const isNamed = (label: string, name: string | undefined): boolean =>
    name !== undefined && `.${keyOf(label)}`.endsWith(`.${keyOf(name.replace(/^metadata\./, ''))}`);
  const named = (name: string): unknown => {
    const [, value] = [...labels, ...given('resource')].find(([label]) => isNamed(label, name)) ?? [];
    if (value !== undefined) notes.found(name);
    return value;
  };
  const first = (key: 'userId' | 'conversationId' | 'start'): unknown =>
    spans.find((span) => !isBlank(span[key]))?.[key];

  const { userField, scopeField } = options;
  const userId = userField ? named(userField) : first('userId');
  for (const [label, value] of labels) {
    const isDoubt =
      (!scopeField && namesTenant.test(keyOf(label))) || (!userField && !userId && namesUser.test(keyOf(label)));
    if (isDoubt && !isNamed(label, userField) && !isNamed(label, scopeField)) notes.unknown('field', label, value);
  }
  return {
    ...messages,
    identity: spans[0]?.traceId ?? '',
    scores,
    userId,
    scope: scopeField && named(scopeField),
    conversationId: first('conversationId'),
    date: first('start'),
  };
}
