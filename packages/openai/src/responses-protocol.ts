import type { Outcome } from '@ace/core';
import type { HttpProtocol, ProtocolReply, ReplyAssembler, TranscriptEntry } from '@ace/core/adapter';
import type OpenAI from 'openai';
import { isSystem, partsOf, textOf, withSystemMessage, withTextPart } from './content.ts';
import { callOf, hostedResultOf, type Item, resultOf } from './responses-items.ts';
import type { IsToolError } from './tool-errors.ts';

export interface ResponsesBody
  extends Pick<
    OpenAI.Responses.ResponseCreateParams,
    'instructions' | 'previous_response_id' | 'conversation' | 'store' | 'prompt'
  > {
  input?: string | Item[];
  stream?: unknown;
}

interface Result {
  id?: string;
  status?: string | undefined;
  output?: Item[];
  usage?: OpenAI.Responses.ResponseUsage | null;
  /** Ours: a stream that has stopped short. */
  isUnfinished?: boolean;
}

const itemsOf = ({ input = [] }: ResponsesBody): Item[] =>
  typeof input === 'string' ? [{ role: 'user', content: input }] : input;

const isHeld = ({ store, conversation }: ResponsesBody): boolean => store !== false || Boolean(conversation);

export function responsesProtocol(isToolError: IsToolError): HttpProtocol<ResponsesBody> {
  function entryOf(item: Item, index: number): TranscriptEntry | [] {
    if (isSystem(item)) return { role: 'system', parts: partsOf(item.content) };
    if (item.role === 'user') return { role: 'user', parts: partsOf(item.content), index };
    if (item.role === 'assistant') return { role: 'assistant', parts: partsOf(item.content) };
    const call = callOf(item);
    if (call) return { role: 'assistant', parts: [], calls: [call] };
    const result = resultOf(item, isToolError);
    return result ? { role: 'tool', ...result } : [];
  }

  return {
    transcriptOf(body) {
      const { instructions, conversation } = body;
      return {
        entries: [{ role: 'system', parts: partsOf(instructions) }, ...itemsOf(body).flatMap(entryOf)],
        isHeld: isHeld(body),
        previousReplyId: body.previous_response_id ?? undefined,
        conversationId: typeof conversation === 'string' ? conversation : conversation?.id,
      };
    },
    inject,
    replyOf: responsesReplyOf,
    assembler,
  };
}

/** Input items that the server holds come back in every later call. `instructions` do not, so they never pile up. */
function inject(body: ResponsesBody, block: string, carrier: number | undefined): ResponsesBody {
  const items = itemsOf(body);
  if (!isHeld(body)) {
    if (carrier !== undefined) return { ...body, input: withTextPart(items, carrier, 'input_text', block) };
    if (items[0] && isSystem(items[0])) return { ...body, input: withSystemMessage(items, block) };
  }
  if (body.prompt && !body.instructions) {
    // `instructions` might replace the text of the stored prompt.
    const isFollowing = Boolean(body.previous_response_id || body.conversation);
    return isFollowing ? body : { ...body, input: withSystemMessage(items, block) };
  }
  return { ...body, instructions: body.instructions ? `${body.instructions}\n\n${block}` : block };
}

const outcomes: Record<string, Outcome> = {
  incomplete: 'cut-off',
  failed: 'failed',
  cancelled: 'aborted',
  // A background response, whose end this call does not see.
  queued: 'waiting',
  in_progress: 'waiting',
};

export function responsesReplyOf(result: unknown): ProtocolReply | undefined {
  const { id, status = 'completed', output, usage, isUnfinished }: Result = Object(result);
  if (!Array.isArray(output)) return undefined;
  const calls = output.flatMap((item) => callOf(item) ?? []);
  const results = output.flatMap((item) => hostedResultOf(item) ?? resultOf(item, () => false) ?? []);
  const isWaiting = calls.some((call) => !results.some(({ callId }) => callId === call.id));
  const outcome = outcomes[status] ?? (isWaiting ? 'waiting' : 'completed');
  return {
    id,
    text: output.map((item) => (item.type === 'message' ? textOf(item.content) : '')).join(''),
    calls,
    results,
    usage: usage ? { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens } : undefined,
    outcome: isUnfinished ? undefined : outcome,
  };
}

interface StreamEvent {
  type?: string;
  response?: Result;
  item?: Item;
  delta?: string;
  error?: unknown;
}

function assembler(): ReplyAssembler {
  const items: Item[] = [];
  let text = '';
  let response: Result = {};
  let status: string | undefined;

  return {
    add(data) {
      const { type = '', item, delta = '', error, ...event }: StreamEvent = Object(data);
      response = event.response ?? response;
      if (type === 'response.output_text.delta') text += delta;
      if (type === 'response.output_item.done' && item) {
        items.push(item);
        if (item.type === 'message') text = '';
      }
      status = type === 'error' || error ? 'failed' : /^response\.(completed|incomplete|failed)$/.exec(type)?.[1];
      return status !== undefined;
    },

    result(): Result {
      // Some servers leave the items out of the last event.
      const output =
        status && response.output?.length ? response.output : [...items, { type: 'message', content: text }];
      return { ...response, status, output, isUnfinished: !status };
    },
  };
}
