import { argumentChunks, type Content, textParts, toolCallPart, toolResultPart } from './content.ts';
import type { Completion, Dialect, Part } from './types.ts';

interface InputItem {
  type?: string;
  role?: Part['role'] | 'developer';
  content?: Content;
  name?: string;
  output?: Content;
  reason?: string;
}

type Event = { type: string } & Record<string, unknown>;

interface OutputItem {
  item: object;
  empty: object;
  events: Event[];
}

function readItem({ type, role, content, name, output, reason }: InputItem): Part[] {
  if (type === 'function_call' || type === 'mcp_approval_request') return [toolCallPart(name ?? '')];
  if (type === 'function_call_output') return [toolResultPart(output)];
  if (type === 'mcp_approval_response') return [toolResultPart(reason)];
  return role ? textParts(role, content) : [];
}

function messageItem({ id, chunks, isRefusal }: Completion): OutputItem {
  const [type, field] = isRefusal ? ['refusal', 'refusal'] : ['output_text', 'text'];
  const text = { [field]: chunks.join('') };
  const part = { type, ...text, ...(!isRefusal && { annotations: [], logprobs: [] }) };
  const item = { id: `msg_${id}`, type: 'message', role: 'assistant', status: 'completed', content: [part] };
  const events = [
    { type: 'response.content_part.added', part: { ...part, [field]: '' } },
    ...chunks.map((delta) => ({ type: `response.${type}.delta`, delta, logprobs: [] })),
    { type: `response.${type}.done`, ...text, logprobs: [] },
    { type: 'response.content_part.done', part },
  ];
  return {
    item,
    empty: { ...item, status: 'in_progress', content: [] },
    events: events.map((event) => ({ ...event, item_id: item.id, content_index: 0 })),
  };
}

function callItem({ id, name, input, mcpServer }: Completion['toolCalls'][number], itemId: string): OutputItem {
  const json = JSON.stringify(input);
  if (mcpServer) {
    const item = { id: `mcpr_${itemId}`, type: 'mcp_approval_request', server_label: mcpServer, name, arguments: json };
    return { item, empty: item, events: [] };
  }
  const item = { id: `fc_${itemId}`, type: 'function_call', status: 'completed', call_id: id, name, arguments: json };
  const events = [
    ...argumentChunks(input).map((delta) => ({ type: 'response.function_call_arguments.delta', delta })),
    { type: 'response.function_call_arguments.done', name, arguments: json },
  ];
  return {
    item,
    empty: { ...item, status: 'in_progress', arguments: '' },
    events: events.map((event) => ({ ...event, item_id: item.id })),
  };
}

const outputOf = (completion: Completion): OutputItem[] => [
  ...(completion.chunks.length > 0 ? [messageItem(completion)] : []),
  ...completion.toolCalls.map((call, index) => callItem(call, `${completion.id}_${index}`)),
];

const whole = (completion: Completion): object => ({
  id: `resp_${completion.id}`,
  object: 'response',
  created_at: 1,
  model: completion.model,
  status: 'completed',
  error: null,
  incomplete_details: null,
  output: outputOf(completion).map(({ item }) => item),
  usage: {
    input_tokens: completion.usage.inputTokens,
    input_tokens_details: { cached_tokens: completion.usage.cachedTokens },
    output_tokens: completion.usage.outputTokens,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: completion.usage.inputTokens + completion.usage.outputTokens,
  },
});

export const openaiResponses: Dialect = {
  protocol: 'openai-responses',

  read: ({ instructions, input }) => [
    ...textParts('system', instructions as Content),
    ...(typeof input === 'string' ? textParts('user', input) : (input as InputItem[]).flatMap(readItem)),
  ],

  whole,

  events(completion) {
    const response = whole(completion);
    const events: Event[] = [
      { type: 'response.created', response: { ...response, status: 'in_progress', output: [], usage: null } },
      ...outputOf(completion).flatMap(({ item, empty, events }, index) =>
        [
          { type: 'response.output_item.added', item: empty },
          ...events,
          { type: 'response.output_item.done', item },
        ].map((event) => ({ ...event, output_index: index })),
      ),
      { type: 'response.completed', response },
    ];
    return events.map((event, index) => ({
      name: event.type,
      data: { ...event, sequence_number: index },
      isText: event.type === 'response.output_text.delta',
    }));
  },
};
