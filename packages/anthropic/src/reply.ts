import type { ReplyAssembler } from '@ace/adapter-kit';
import { type Block, callsOf, resultsOf, signaturesOf, textsOf } from '@ace/adapter-kit/codecs/anthropic';
import type { Reply, Usage } from '@ace/core';
import { parseLoosely } from '@ace/core/adapter';
import type Anthropic from '@anthropic-ai/sdk';

interface Result {
  id?: string;
  content?: Block[];
  stop_reason?: string | null | undefined;
  usage?: Partial<Anthropic.Usage> | undefined;
  /** Ours: a stream that has stopped short. */
  isUnfinished?: boolean;
}

/** Not a reason of the API's: it stands for an `error` event in a stream. */
const streamError = 'error';

const finishes: Record<string, Reply['finish']> = {
  pause_turn: 'paused',
  compaction: 'paused',
  max_tokens: 'cut-off',
  model_context_window_exceeded: 'cut-off',
  refusal: 'cut-off',
  schema_enforcement_failed: 'cut-off',
  server_timeout: 'failed',
  [streamError]: 'failed',
};

export function usageOf(usage: Result['usage']): Usage | undefined {
  if (!usage) return undefined;
  const cached = (usage.cache_read_input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0);
  return {
    inputTokens: (usage.input_tokens ?? 0) + cached,
    cachedTokens: usage.cache_read_input_tokens ?? undefined,
    outputTokens: usage.output_tokens,
  };
}

export function replyOf(result: unknown): Reply | undefined {
  const { id, content, stop_reason: reason, usage, isUnfinished }: Result = Object(result);
  // A message of the app's own history has content too, but neither of these.
  if (!Array.isArray(content) || (id === undefined && reason === undefined)) return undefined;
  return {
    id,
    text: textsOf(content).join(''),
    calls: callsOf(content),
    results: resultsOf(content),
    signatures: signaturesOf(content),
    usage: usageOf(usage),
    finish: isUnfinished ? 'unfinished' : finishes[reason ?? ''],
  };
}

interface StreamEvent {
  type?: string;
  index?: number;
  message?: Result;
  content_block?: Block;
  delta?: { text?: string; partial_json?: string; signature?: string; stop_reason?: string | null };
  usage?: Record<string, unknown>;
}

export function assembler(): ReplyAssembler {
  const blocks = new Map<number, { block: Block; json: string }>();
  let message: Result = {};

  return {
    add(data) {
      const { type, index = 0, delta = {}, ...event }: StreamEvent = Object(data);
      const open = blocks.get(index);
      if (type === 'message_start') message = event.message ?? message;
      if (event.content_block) blocks.set(index, { block: event.content_block, json: '' });
      if (type === 'content_block_delta' && open) {
        if (delta.text) open.block.text = (open.block.text ?? '') + delta.text;
        if (delta.signature) open.block.signature = delta.signature;
        open.json += delta.partial_json ?? '';
      }
      if (type === 'message_delta') {
        const counted = Object.entries(event.usage ?? {}).filter(([, count]) => count !== null);
        message.usage = { ...message.usage, ...Object.fromEntries(counted) };
        message.stop_reason = delta.stop_reason ?? message.stop_reason;
      }
      if (type === 'message_stop') message.stop_reason ??= 'end_turn';
      if (type === 'error') message.stop_reason = streamError;
      return type === 'message_stop' || type === 'error';
    },

    result(): Result {
      const streamed = [...blocks.values()].map(({ block, json }) =>
        json ? { ...block, input: parseLoosely(json) } : block,
      );
      return { ...message, content: [...(message.content ?? []), ...streamed], isUnfinished: !message.stop_reason };
    },
  };
}
