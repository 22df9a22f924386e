import { signaturesIn } from '@ace/adapter-kit';
import { callsIn } from '@ace/adapter-kit/codecs/ai-sdk';
import type { Reply, ToolResult, Usage } from '@ace/core';
import { parseLoosely } from '@ace/core/adapter';
import type { Finish, ReplyPart } from './protocol.ts';

export const finishReasonOf = ({ finishReason }: Finish): string | undefined =>
  typeof finishReason === 'object' ? finishReason.unified : finishReason;

export function usageOf({ usage, providerMetadata }: Finish): Usage {
  const { inputTokens, outputTokens, cachedInputTokens } = usage ?? {};
  const input = typeof inputTokens === 'object' ? inputTokens : { total: inputTokens, cacheRead: cachedInputTokens };
  // Anthropic's provider for AI SDK 5 leaves cache reads and writes out of the total. Later ones report `noCache`.
  const cacheWrite = providerMetadata?.anthropic?.cacheCreationInputTokens;
  const leftOut =
    cacheWrite !== undefined && input.noCache === undefined ? Number(cacheWrite) + (input.cacheRead ?? 0) : 0;
  return {
    inputTokens: input.total === undefined ? undefined : input.total + leftOut,
    cachedTokens: input.cacheRead,
    outputTokens: typeof outputTokens === 'object' ? outputTokens.total : outputTokens,
  };
}

function finishOf(parts: ReplyPart[], end: Finish | undefined): Reply['finish'] {
  const reason = end && finishReasonOf(end);
  if (reason === 'error' || parts.some(({ type }) => type === 'error')) return 'failed';
  if (!end) return 'unfinished';
  return reason === 'length' || reason === 'content-filter' || reason === 'interrupted' ? 'cut-off' : 'stop';
}

const resultOf = ({ type, preliminary, toolCallId: callId = '', result, isError }: ReplyPart): ToolResult[] =>
  type === 'tool-result' && !preliminary ? [{ callId, output: result, isError: isError || undefined }] : [];

/** Of a reply's parts, or of a stream's chunks so far. */
export function replyOf(
  parts: ReplyPart[],
  end: Finish | undefined = parts.find(({ type }) => type === 'finish'),
): Reply {
  const texts = parts.filter(({ type }) => type === 'text' || type === 'text-delta');
  return {
    // Only the Responses API sets it, and an app goes on from it with `previousResponseId`.
    id: (end?.providerMetadata?.openai ?? end?.providerMetadata?.azure)?.responseId as string | undefined,
    text: end?.structuredOutputText ?? texts.map(({ text, delta }) => text ?? delta).join(''),
    calls: callsIn(parts).map((call) => ({ ...call, input: parseLoosely(call.input as string) })),
    results: parts.flatMap(resultOf),
    signatures: signaturesIn(parts),
    usage: end && usageOf(end),
    finish: finishOf(parts, end),
  };
}
