import type { Feedback, Message, RecordedRun, Step } from '@ace/core';
import { isPlaybookText, parseLoosely } from '@ace/core/adapter';
import { z } from 'zod';
import { isRecord } from '../data/table.ts';
import { CliError } from '../shared/errors.ts';
import { textOf } from '../shared/text-of.ts';

const part = z.object({ type: z.string(), text: z.string().nullish(), refusal: z.string().nullish() });
const call = z.object({
  id: z.string().nullish(),
  function: z.object({ name: z.string(), arguments: z.unknown().optional() }),
});
const messageSchema = z.object({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool']),
  content: z.union([z.string(), z.array(part)], 'must be text or a list of content parts').nullish(),
  refusal: z.string().nullish(),
  tool_calls: z.array(call).nullish(),
  tool_call_id: z.string().nullish(),
  name: z.string().nullish(),
  is_error: z.boolean().nullish(),
});
const transcriptSchema = z.object(
  {
    messages: z.array(messageSchema, 'must be a list of messages'),
    feedback: z
      .union([z.looseObject({}), z.array(z.looseObject({}))], 'must be { score, comment, expected }')
      .nullish(),
    scope: z.array(z.string(), 'must be a list, such as ["acme", "billing"]').nullish(),
    userId: z.string().min(1).max(256).nullish(),
  },
  'it must be an object with `messages`',
);

type ChatMessage = z.output<typeof messageSchema>;

export interface Transcript extends RecordedRun {
  steps: Step[];
  feedback: Feedback[];
}

/** Leaves out the block that an adapter added, so that the playbook is not learned from as the user's words. */
function textIn({ content, refusal }: ChatMessage): string {
  const parts = Array.isArray(content)
    ? content.map((each) => each.text ?? each.refusal ?? `[${each.type}]`)
    : [content];
  return parts.filter((text) => text && !isPlaybookText(text)).join('\n') || (refusal ?? '');
}

/** OpenAI's tool results have no error flag of their own. */
function isToolError(message: ChatMessage, text: string): boolean {
  const parsed = parseLoosely(text);
  const saysSo = isRecord(parsed) ? Boolean(parsed.error) || parsed.isError === true : /^\s*\w*error:/i.test(text);
  return message.is_error ?? saysSo;
}

function stepsOf(turn: ChatMessage[]): Step[] {
  const calls = new Map<unknown, { name: string; input: unknown }>();
  return turn.flatMap((message): Step[] => {
    const text = textIn(message);
    if (message.role === 'assistant') {
      const toolCalls = (message.tool_calls ?? []).map(({ id, function: { name, arguments: input } }) => {
        calls.set(id, { name, input: textOf(input) });
        return { name, input: textOf(input) };
      });
      return [{ type: 'model', text, toolCalls }];
    }
    if (message.role !== 'tool') return [];
    const called = calls.get(message.tool_call_id) ?? { name: message.name ?? 'tool' };
    return [
      { type: 'tool', ...called, ...(isToolError(message, text) ? { error: text || 'Error' } : { output: text }) },
    ];
  });
}

/** The run is the last user message and what follows it. What comes before is its history. */
export function readTranscript(value: unknown): Transcript {
  const parsed = transcriptSchema.safeParse(value);
  if (!parsed.success) {
    const [{ path, message } = { path: [], message: '' }] = parsed.error.issues;
    throw new CliError(path.length > 0 ? `${z.core.toDotPath(path)}: ${message}` : message);
  }
  const { messages, scope, userId } = parsed.data;
  const start = messages.findLastIndex(({ role }) => role === 'user');
  const asked = messages[start];
  if (!asked) throw new CliError('it has no user message');
  const turn = messages.slice(start + 1);
  const answer = turn.findLast(({ role }) => role === 'assistant');
  if (!answer)
    throw new CliError("no answer follows the last user message. Put a user's correction in feedback.comment");

  // Exports from a database hold null for what was not given.
  const feedback: Feedback[] = [parsed.data.feedback ?? []]
    .flat()
    .map((each) => Object.fromEntries(Object.entries(each).filter(([, field]) => field !== null)))
    .filter((each) => Object.keys(each).length > 0);
  if (new Set(feedback.map(({ source = 'user' }) => source)).size < feedback.length) {
    throw new CliError('each item of `feedback` needs a `source` of its own');
  }

  const system = messages.filter(({ role }) => role === 'system' || role === 'developer').map(textIn);
  return {
    input: textIn(asked),
    output: textIn(answer),
    instructions: system.filter(Boolean).join('\n\n') || undefined,
    history: messages
      .slice(0, start)
      .map((message) => ({ role: message.role, text: textIn(message) }))
      .filter((each): each is Message => (each.role === 'user' || each.role === 'assistant') && each.text !== ''),
    steps: stepsOf(turn),
    feedback,
    scope: scope ?? undefined,
    userId: userId ?? undefined,
  };
}
