import { finishReasonOf, signaturesIn, usageOf } from '@ace/adapter-kit';
import { callsIn } from '@ace/adapter-kit/codecs/ai-sdk';
import type { Reply, ToolResult } from '@ace/core';
import { parseLoosely } from '@ace/core/adapter';
import type { Finish, ReplyPart } from './protocol.ts';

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
