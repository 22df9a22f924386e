import type { Answer } from './stub-api.ts';

export const call = (id: string = 'call_1', order: number = 1): object => ({
  id,
  type: 'function',
  function: { name: 'lookup', arguments: JSON.stringify({ order }) },
});

/** A text or tool calls for each choice. The id is always the same, as on some compatible servers. */
export function completion(...choices: (string | object[])[]): Answer {
  return [
    200,
    {
      id: 'chatcmpl-1',
      choices: choices.map((given, index) => ({
        index,
        message: {
          role: 'assistant',
          ...(typeof given === 'string' ? { content: given } : { content: null, tool_calls: given }),
        },
        finish_reason: typeof given === 'string' ? 'stop' : 'tool_calls',
      })),
      usage: { prompt_tokens: 9, completion_tokens: 2 },
    },
  ];
}

export const chunk = (delta: object, reason: string | null = null, index: number = 0): Record<string, unknown> => ({
  id: 'chatcmpl-1',
  choices: [{ index, delta: { role: 'assistant', ...delta }, finish_reason: reason }],
});

export const said = (text: string): object => ({
  id: 'msg_1',
  type: 'message',
  role: 'assistant',
  status: 'completed',
  content: [{ type: 'output_text', text, annotations: [] }],
});

export const functionCall = (id: string, name: string = 'lookup'): object => ({
  id: `fc_${id}`,
  type: 'function_call',
  status: 'completed',
  call_id: id,
  name,
  arguments: '{"order":1}',
});

export const responseOf = (id: string, output: object[], status: string = 'completed'): object => ({
  id,
  object: 'response',
  status,
  output,
});

export const response = (...given: Parameters<typeof responseOf>): Answer => [200, responseOf(...given)];
