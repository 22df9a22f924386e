import { carrierOf, type HttpProtocol, joinBlock, type ReplyAssembler } from '@ace/adapter-kit';
import {
  type IsToolError,
  isSystem,
  partsOf,
  textOf,
  toolOf,
  type WireTool,
} from '@ace/adapter-kit/codecs/openai-content';
import { callOf, entryOf, hostedResultOf, type Item, resultOf } from '@ace/adapter-kit/codecs/openai-responses';
import type { Call, Reply } from '@ace/core';
import { withoutBlock } from '@ace/core/adapter';
import type OpenAI from 'openai';
import { withSystemText, withText } from './content.ts';

export interface ResponsesBody
  extends Pick<
    OpenAI.Responses.ResponseCreateParams,
    'instructions' | 'previous_response_id' | 'conversation' | 'store' | 'prompt' | 'model'
  > {
  input?: string | Item[];
  tools?: WireTool[] | null;
  text?: { format?: { schema?: unknown } } | null;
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
  return {
    transcriptOf(body) {
      const { instructions, conversation } = body;
      const previousReplyId = body.previous_response_id ?? undefined;
      const conversationId = typeof conversation === 'string' ? conversation : conversation?.id;
      return {
        entries: [
          { role: 'system', parts: partsOf(instructions) },
          ...itemsOf(body).flatMap((item, index) => entryOf(item, index, isToolError)),
        ],
        tools: body.tools?.map(toolOf),
        outputSchema: body.text?.format?.schema,
        held: isHeld(body) || previousReplyId ? { previousReplyId, conversationId } : undefined,
      };
    },
    inject,
    replyOf: responsesReplyOf,
    assembler,
  };
}

/** Input items that the server holds come back in every later call. `instructions` do not, so they never pile up. */
function inject(body: ResponsesBody, call: Pick<Call, 'block' | 'placement' | 'carrier'>): ResponsesBody {
  const { block } = call;
  const items = itemsOf(body);
  const carrier = carrierOf(call, { modelId: body.model, hasSystemText: !!body.instructions || items.some(isSystem) });
  if (!isHeld(body)) {
    if (carrier !== undefined && typeof body.input === 'string')
      return { ...body, input: joinBlock(body.input, block) };
    if (carrier !== undefined) return { ...body, input: withText(items, carrier, 'input_text', block) };
    if (items[0] && isSystem(items[0])) return { ...body, input: withSystemText(items, 'input_text', block) };
  }
  if (body.prompt && !body.instructions) {
    // `instructions` might replace the text of the stored prompt.
    const isFollowing = Boolean(body.previous_response_id || body.conversation);
    return isFollowing ? body : { ...body, input: withSystemText(items, 'input_text', block) };
  }
  return { ...body, instructions: joinBlock(withoutBlock(body.instructions ?? ''), block) };
}

const finishes: Record<string, Reply['finish']> = {
  incomplete: 'cut-off',
  failed: 'failed',
  cancelled: 'aborted',
  // A background response, whose end this call does not see.
  queued: 'paused',
  in_progress: 'paused',
};

export function responsesReplyOf(result: unknown): Reply | undefined {
  const { id, status = 'completed', output, usage, isUnfinished }: Result = Object(result);
  if (!Array.isArray(output)) return undefined;
  const calls = output.flatMap((item) => callOf(item) ?? []);
  const results = output.flatMap((item) => hostedResultOf(item) ?? resultOf(item) ?? []);
  const isRefused = output.some(({ content }) => Array.isArray(content) && content.some(({ refusal }) => refusal));
  return {
    id,
    text: output.map((item) => (item.type === 'message' ? textOf(item.content) : '')).join(''),
    calls,
    results,
    usage: usage
      ? {
          inputTokens: usage.input_tokens,
          cachedTokens: usage.input_tokens_details?.cached_tokens,
          outputTokens: usage.output_tokens,
        }
      : undefined,
    finish: isUnfinished ? 'unfinished' : (finishes[status] ?? (isRefused ? 'cut-off' : 'stop')),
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
