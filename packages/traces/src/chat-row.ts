import type { Feedback } from '@ace/core';
import type { Conversation, Notes, Score } from './conversation.ts';
import { timeOf } from './dates.ts';
import { asText, type Fields, invalid, isBlank, isFields, keyOf, listIn, quoted, textIn, unpacked } from './fields.ts';
import { isMessageList, messagesOfRequest, readCall, systemMessageOf, toolsIn } from './messages/payloads.ts';
import { isMessage } from './messages/read-messages.ts';
import type { TraceOptions } from './types.ts';

export const fieldOptions = [
  'messages',
  'input',
  'output',
  'expected',
  'comment',
  'userField',
  'scopeField',
  'dateField',
  'idField',
] as const;

const keysOf = (names: string): string[] => names.split(/\s+/).map(keyOf);

const usual = {
  messages: keysOf('messages input.messages inputs.messages'),
  input: keysOf('input inputs prompt question'),
  output: keysOf('output outputs response completion'),
  expected: keysOf('expected expected_output'),
  comment: keysOf('comment'),
  userField: keysOf('user_id user.id user metadata.user_id safety_identifier'),
  scopeField: keysOf('scope'),
  dateField: keysOf('created_at timestamp created date time'),
  idField: keysOf('id custom_id'),
  system: keysOf('system instructions system_prompt'),
  tools: keysOf('tools functions'),
  conversationId: keysOf('conversation_id session_id thread_id chat_id'),
};

/** The settings and meters of a model call, which say nothing about the conversation. */
const harmless = new Set(
  keysOf(`model object usage temperature top_p top_k seed stop stop_sequences stream stream_options n store max_tokens
   max_completion_tokens max_output_tokens tool_choice parallel_tool_calls response_format frequency_penalty
   presence_penalty reasoning_effort service_tier system_fingerprint output_text finish_reason stop_reason`),
);

/** Takes fields out of a row, so that what is left is what nobody read. */
class Unread {
  readonly #row: Fields;
  /** The objects of which a part was taken. */
  readonly #opened = new Set<unknown>();

  constructor(row: Fields) {
    this.#row = row;
  }

  /** By a path that has been through `keyOf`. */
  take(path: string, from: Fields = this.#row): unknown {
    for (const name in from) {
      const key = keyOf(name);
      const value = from[name];
      if (key === path && !isBlank(value)) {
        from[name] = undefined;
        return value;
      }
      const inner = path.startsWith(`${key}.`) ? unpacked(value) : undefined;
      const found = isFields(inner) ? this.take(path.slice(key.length + 1), inner) : undefined;
      if (found === undefined) continue;
      from[name] = inner;
      this.#opened.add(inner);
      return found;
    }
    return undefined;
  }

  first(paths: string[]): unknown {
    const keys = Object.keys(this.#row).map(keyOf);
    for (const path of paths) {
      const value = path.includes('.') || keys.includes(path) ? this.take(path) : undefined;
      if (value !== undefined) return value;
    }
    return undefined;
  }

  rest(from: Fields = this.#row, prefix = ''): [string, unknown][] {
    return Object.entries(from).flatMap(([name, value]): [string, unknown][] => {
      if (isBlank(value) || harmless.has(keyOf(name))) return [];
      // Whoever is told only of `metadata` would ignore it, and a tenant with it.
      const isOpen = this.#opened.has(value) || (keyOf(name) === 'metadata' && isFields(value));
      return isOpen ? this.rest(value as Fields, `${prefix}${name}.`) : [[prefix + name, value]];
    });
  }
}

/** ACE's own form, whose score is from 0 to 1 by definition. Text or a number in its place has to be named. */
function takeFeedback(unread: Unread, notes: Notes): Feedback[] {
  const given = unread.take('feedback');
  const items = [given ?? []].flat();
  if (!items.every(isFields)) {
    notes.unknown('field', 'feedback', given);
    return [];
  }
  return items.map((item) => {
    const feedback: Fields = {};
    for (const [name, value] of Object.entries(item).filter(([, each]) => each === '' || !isBlank(each))) {
      const key = keyOf(name);
      if (key === 'trusted')
        throw invalid(
          "a line cannot say whether it is `trusted`. If the file's feedback is your staff's, pass --trusted",
        );
      if (!/^(?:score|comment|expected|source)$/.test(key)) notes.unknown('field', `feedback.${name}`, value);
      else if (value !== '') feedback[key] = value;
    }
    return feedback;
  });
}

/** As many evaluation tools write them: `scores: [{ name, value, comment }]`. */
function takeListedScores(unread: Unread, notes: Notes): Score[] {
  const isNamed = (score: unknown): boolean => isFields(score) && typeof score.name === 'string';
  if (!unread.rest().some(([name, list]) => keyOf(name) === 'scores' && Array.isArray(list) && list.every(isNamed)))
    return [];
  return listIn(unread.take('scores')).map(({ name, value, score, comment, id, ...others }) => {
    for (const [key, other] of Object.entries(others))
      if (!isBlank(other)) notes.unknown('field', `scores.${key}`, other);
    return { name: asText(name), value: value ?? score, comment: textIn(comment) };
  });
}

/** The one field that holds messages, whatever it is called. */
function takeMessages(unread: Unread): unknown {
  const names = unread.rest().map(([name]) => name);
  const lists = unread.rest().flatMap(([name, value]) => (isMessageList(unpacked(value)) ? name : []));
  if (lists.length > 1) throw invalid(`${lists.map(quoted).join(' and ')} hold messages. Choose with --messages`);
  if (lists[0] !== undefined) return unread.take(keyOf(lists[0]));
  const shown = names.slice(0, 20).map(quoted).join(', ');
  throw invalid(
    `it has no messages. Name their field with --messages, or --input and --output${shown && ` among ${shown}`}`,
  );
}

function requestIn({ messages = [], input, system }: Partial<Record<keyof typeof usual, unknown>>): unknown[] {
  const listed = unpacked(messages);
  if (!Array.isArray(listed)) throw invalid('its messages must be a list');
  // Any other input is given whole, so that no part of the task is lost.
  const isRequest = isMessage(unpacked(input)) || isMessageList(unpacked(input));
  const asked = isRequest ? messagesOfRequest(input) : isBlank(input) ? [] : [{ role: 'user', content: asText(input) }];
  return [...systemMessageOf(system), ...listed, ...(asked ?? [])];
}

/** A row that holds one whole conversation. */
export function readChatRow(value: unknown, options: TraceOptions, notes: Notes): Conversation {
  if (isMessage(value)) throw invalid("it is a single message. Put each conversation's messages in one list");
  const row = Array.isArray(value) ? { messages: value } : value;
  if (!isFields(row)) throw invalid('it must be an object or a list of messages');
  // A gateway logs the request whole, and a batch file has it as `body`.
  const envelope = ['request', 'body'].find((name) => isFields(row[name]));
  const unread = new Unread(envelope ? { ...Object(row[envelope]), ...row, [envelope]: undefined } : row);
  const takeNamed = (name: string): unknown => {
    const taken = unread.take(keyOf(name)) ?? (envelope && unread.take(keyOf(name.replace(`${envelope}.`, ''))));
    if (taken !== undefined) notes.found(name);
    return taken;
  };

  const given: Partial<Record<keyof typeof usual, unknown>> = {};
  for (const option of fieldOptions) if (options[option]) given[option] = takeNamed(options[option]);
  const scores: Score[] = Object.keys(options.scores ?? {})
    .map((name) => ({ name, value: takeNamed(name) }))
    .filter((score) => score.value !== undefined);
  // To ignore all the metadata is not to lose the user that it names.
  const ignored = (options.ignore ?? [])
    .filter((name) => keyOf(name) !== 'metadata')
    .map((name) => [name, unread.take(keyOf(name))] as const);
  for (const [name, each] of ignored) if (each !== undefined) notes.unknown('field', name, each);
  for (const option of Object.keys(usual) as (keyof typeof usual)[]) {
    // Beside a list of messages, an `input` may as well be a copy as a further message.
    const isInDoubt = option === 'input' && given.messages !== undefined;
    if (!(option in given) && !isInDoubt) given[option] = unread.first(usual[option]);
  }

  // `choices` are a reply only in OpenAI's form.
  if (Object(Object(row.choices)[0]).message) given.output ??= unread.take('choices');
  // A conversation that is empty is no bad line.
  const isEmpty = Object.hasOwn(row, options.messages ?? options.input ?? 'messages');
  if (given.input === undefined && !isEmpty) given.messages ??= takeMessages(unread);

  const messages = requestIn(given);
  const { entries, shape, tools } = readCall(messages, given.output, notes);
  const feedback = takeFeedback(unread, notes);
  scores.push(...takeListedScores(unread, notes));
  const remark = { comment: given.comment === undefined ? undefined : asText(given.comment), expected: given.expected };
  for (const [name, each] of unread.rest()) notes.unknown('field', name, each);

  const { userField: userId, scopeField: scope, idField: id } = given;
  const dates = listIn(messages).flatMap((each) => each.createdAt || each.created_at || each.timestamp || []);
  const start = timeOf(given.dateField ?? dates[0]);
  const verdict = [feedback, remark, scores.map((score) => score.value)];
  return {
    shape:
      shape ??
      (textIn(given.input) ? 'inputs and outputs' : given.system && !given.input ? 'Anthropic' : 'OpenAI chat'),
    entries,
    tools: toolsIn(given.tools) ?? tools,
    identity: { id, messages, reply: given.output, start, verdict },
    scores,
    feedback: [...feedback, remark],
    userId,
    scope,
    // A plain `id` may be a call's, or the row's number.
    conversationId: given.conversationId ?? (options.idField ? id : undefined),
    date: given.dateField ?? dates.at(-1),
  };
}
