import { argumentChunks, type Content, textParts, toolCallPart, toolResultPart } from './content.ts';
import type { Completion, Dialect, Part } from './types.ts';

interface InputBlock {
  type: string;
  text?: string;
  name?: string;
  signature?: string;
  content?: Content;
  cache_control?: unknown;
}

interface Message {
  role: Part['role'];
  content: string | InputBlock[];
}

interface OutputBlock {
  block: object;
  empty: object;
  deltas: ({ type: string } & Record<string, unknown>)[];
}

function readBlock(role: Part['role'], { type, text, name, signature, content }: InputBlock): Part[] {
  if (type === 'thinking') return [{ role, type, text: signature ?? '' }];
  if (type === 'tool_use') return [toolCallPart(name ?? '')];
  return type === 'tool_result' ? [toolResultPart(content)] : textParts(role, text);
}

function readMessage({ role, content }: Message): Part[] {
  if (typeof content === 'string') return textParts(role, content);
  return content.flatMap((block) =>
    readBlock(role, block).map((part) => (block.cache_control ? { ...part, isCacheMarked: true } : part)),
  );
}

function outputOf({ thinking, chunks, toolCalls }: Completion): OutputBlock[] {
  const blocks: OutputBlock[] = [];
  if (thinking) {
    blocks.push({
      block: { type: 'thinking', thinking: thinking.text, signature: thinking.signature },
      empty: { thinking: '', signature: '' },
      deltas: [
        { type: 'thinking_delta', thinking: thinking.text },
        { type: 'signature_delta', signature: thinking.signature },
      ],
    });
  }
  if (chunks.length > 0) {
    const deltas = chunks.map((text) => ({ type: 'text_delta', text }));
    blocks.push({ block: { type: 'text', text: chunks.join('') }, empty: { text: '' }, deltas });
  }
  for (const { id, name, input } of toolCalls) {
    const deltas = argumentChunks(input).map((piece) => ({ type: 'input_json_delta', partial_json: piece }));
    blocks.push({ block: { type: 'tool_use', id, name, input }, empty: { input: {} }, deltas });
  }
  return blocks;
}

function stopOf({ toolCalls, isRefusal, refusalCategory: category }: Completion): object {
  const reason = toolCalls.length > 0 ? 'tool_use' : 'end_turn';
  return {
    stop_reason: isRefusal ? 'refusal' : reason,
    stop_sequence: null,
    ...(category && { stop_details: { type: 'refusal', category, explanation: null } }),
  };
}

const inputOf = ({ usage: { inputTokens, cachedTokens } }: Completion): object => ({
  input_tokens: inputTokens - cachedTokens,
  ...(cachedTokens > 0 && { cache_read_input_tokens: cachedTokens }),
});

const whole = (completion: Completion): object => ({
  id: `msg_${completion.id}`,
  type: 'message',
  role: 'assistant',
  model: completion.model,
  content: outputOf(completion).map(({ block }) => block),
  ...stopOf(completion),
  usage: { ...inputOf(completion), output_tokens: completion.usage.outputTokens },
});

export const anthropic: Dialect = {
  protocol: 'anthropic',

  read: ({ system = [], messages }) =>
    [{ role: 'system', content: system } as Message, ...(messages as Message[])].flatMap(readMessage),

  whole,

  events(completion) {
    const unfinished = {
      content: [],
      stop_reason: null,
      stop_details: undefined,
      usage: { ...inputOf(completion), output_tokens: 0 },
    };
    return [
      { type: 'message_start', message: { ...whole(completion), ...unfinished } },
      ...outputOf(completion).flatMap(({ block, empty, deltas }, index) => [
        { type: 'content_block_start', index, content_block: { ...block, ...empty } },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: stopOf(completion), usage: { output_tokens: completion.usage.outputTokens } },
      { type: 'message_stop' },
    ].map((data) => ({ name: data.type, data, isText: 'delta' in data && 'text' in data.delta }));
  },
};
