import { carrierOf, type HttpProtocol } from '@ace/adapter-kit';
import { callsOf, entryOf, type Message, signaturesOf } from '@ace/adapter-kit/codecs/openai-chat';
import { type IsToolError, isSystem, textOf, toolOf } from '@ace/adapter-kit/codecs/openai-content';
import type { Reply, Usage } from '@ace/core';
import type OpenAI from 'openai';
import { chatAssembler } from './chat-assembler.ts';
import type { ChatBody, Choice, Completion } from './chat-types.ts';
import { withSystemText, withText } from './content.ts';

export function chatProtocol(isToolError: IsToolError): HttpProtocol<ChatBody> {
  return {
    transcriptOf: ({ messages, tools, functions, response_format: format }) => ({
      entries: messages.map((message, index) => entryOf(message, index, isToolError)),
      tools: (tools ?? functions)?.map(toolOf),
      outputSchema: format?.json_schema?.schema,
    }),
    inject(body, call) {
      const { model, messages } = body;
      const carrier = carrierOf(call, { modelId: model, hasSystemText: messages.some(isSystem) });
      const { block } = call;
      return {
        ...body,
        messages:
          carrier === undefined ? withSystemText(messages, 'text', block) : withText(messages, carrier, 'text', block),
      };
    },
    replyOf: chatReplyOf,
    assembler: chatAssembler,
  };
}

export function chatReplyOf(result: unknown): Reply | undefined {
  const { id, choices, usage, error, isUnfinished }: Completion = Object(result);
  if (!Array.isArray(choices) || !choices[0]?.message) return undefined;
  const [{ message = {}, finish_reason: reason } = {}, ...others] = choices;
  const calls = callsOf(message);
  return {
    id,
    text: textOf(message.content) || message.refusal || '',
    calls,
    alternatives: others.map((choice) => callsOf(choice.message)),
    signatures: signaturesOf(message),
    usage: usageOf(usage),
    finish: error ? 'failed' : isUnfinished ? 'unfinished' : finishOf(reason, message),
  };
}

function finishOf(reason: Choice['finish_reason'], { refusal }: Message): Reply['finish'] {
  if (reason === 'error') return 'failed';
  return reason === 'length' || reason === 'content_filter' || refusal ? 'cut-off' : 'stop';
}

export function usageOf(usage: OpenAI.CompletionUsage | null | undefined): Usage | undefined {
  if (!usage) return undefined;
  const cachedTokens = usage.prompt_tokens_details?.cached_tokens;
  return { inputTokens: usage.prompt_tokens, cachedTokens, outputTokens: usage.completion_tokens };
}
