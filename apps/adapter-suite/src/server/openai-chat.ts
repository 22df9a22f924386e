import { argumentChunks, type Content, textParts, toolCallPart, toolResultPart } from './content.ts';
import type { Completion, Dialect, Part, ServerEvent } from './types.ts';

interface Message {
  role: Part['role'] | 'developer';
  content?: Content;
  tool_calls?: { function: { name: string } }[];
}

const tokensOf = ({ usage }: Completion): object => ({
  prompt_tokens: usage.inputTokens,
  ...(usage.cachedTokens > 0 && { prompt_tokens_details: { cached_tokens: usage.cachedTokens } }),
  completion_tokens: usage.outputTokens,
  total_tokens: usage.inputTokens + usage.outputTokens,
});

const head = ({ id, model }: Completion, object: string): object => ({
  id: `chatcmpl-${id}`,
  object,
  created: 1,
  model,
});

function finishReason({ toolCalls, isCutOff, choiceError }: Completion): string {
  if (choiceError || isCutOff) return choiceError ? 'error' : 'length';
  return toolCalls.length > 0 ? 'tool_calls' : 'stop';
}

export const openaiChat: Dialect = {
  protocol: 'openai-chat',

  read: (body) =>
    (body.messages as Message[]).flatMap(({ role, content, tool_calls: calls }) =>
      role === 'tool'
        ? [toolResultPart(content)]
        : [...textParts(role, content), ...(calls ?? []).map((call) => toolCallPart(call.function.name))],
    ),

  whole(completion) {
    const calls = completion.toolCalls.map(({ id, name, input }) => ({
      id,
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    }));
    const text = completion.chunks.join('');
    const message = {
      role: 'assistant',
      content: completion.isRefusal || (text === '' && calls.length > 0) ? null : text,
      refusal: completion.isRefusal ? text : null,
      reasoning_content: completion.reasoning,
      ...(calls.length > 0 && { tool_calls: calls }),
    };
    const choice = {
      index: 0,
      message,
      logprobs: null,
      finish_reason: finishReason(completion),
      error: completion.choiceError,
    };
    return { ...head(completion, 'chat.completion'), choices: [choice], usage: tokensOf(completion) };
  },

  events(completion, body) {
    const start = head(completion, 'chat.completion.chunk');
    const event = (delta: object, reason: string | null = null): ServerEvent => ({
      data: { ...start, choices: [{ index: 0, delta, finish_reason: reason }] },
    });
    const field = completion.isRefusal ? 'refusal' : 'content';
    const wantsUsage = Object(body.stream_options).include_usage === true;
    return [
      event({ role: 'assistant', content: '', reasoning_content: completion.reasoning }),
      ...completion.chunks.map((text) => ({ ...event({ [field]: text }), isText: true })),
      ...completion.toolCalls.flatMap(({ id, name, input }, index) => [
        event({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
        ...argumentChunks(input).map((piece) => event({ tool_calls: [{ index, function: { arguments: piece } }] })),
      ]),
      event({}, finishReason(completion)),
      ...(wantsUsage ? [{ data: { ...start, choices: [], usage: tokensOf(completion) } }] : []),
      { data: '[DONE]' },
    ];
  },
};
