import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export type Body = Record<string, unknown>;

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  events?: unknown[];
}

/** A server for one test. Spread `connection` into a provider's settings. */
export async function loopback(
  answer: (body: Body) => Answer,
): Promise<{ connection: { baseURL: string; apiKey: string }; bodies: Body[] }> {
  const bodies: Body[] = [];
  const server = createServer(async (request, response) => {
    const body = (await json(request)) as Body;
    bodies.push(body);
    const { status = 200, headers, json: reply, events } = answer(body);
    response.writeHead(status, {
      'content-type': events ? 'text/event-stream' : 'application/json',
      'retry-after-ms': '0',
      ...headers,
    });
    response.end(events?.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('') ?? JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const { port } = server.address() as AddressInfo;
  return { connection: { baseURL: `http://127.0.0.1:${port}`, apiKey: 'test' }, bodies };
}

/** Its input is 115 tokens, of which 105 went through the cache. */
export function claudeAnswer(body: Body, content: Body[] = [{ type: 'text', text: 'Done.' }]): Answer {
  const usage = { input_tokens: 10, cache_read_input_tokens: 100, cache_creation_input_tokens: 5, output_tokens: 3 };
  const message = { type: 'message', id: 'msg_1', role: 'assistant', model: body.model, usage };
  if (!body.stream) return { json: { ...message, content, stop_reason: 'end_turn' } };

  const blocks = content.flatMap(({ type, text, thinking, signature, data }, index) => {
    const deltas = [
      text && { type: 'text_delta', text },
      thinking && { type: 'thinking_delta', thinking },
      signature && { type: 'signature_delta', signature },
    ];
    return [
      { type: 'content_block_start', index, content_block: { type, data, text: '', thinking: '' } },
      ...deltas.filter(Boolean).map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ];
  });
  return {
    events: [
      { type: 'message_start', message: { ...message, content: [] } },
      ...blocks,
      { type: 'message_delta', delta: { stop_reason: 'end_turn' }, usage: { output_tokens: 3 } },
      { type: 'message_stop' },
    ],
  };
}

export function chatAnswer(content: string, finishReason = 'stop'): Answer {
  return {
    json: {
      choices: [{ index: 0, message: { role: 'assistant', content }, finish_reason: finishReason }],
      usage: { prompt_tokens: 115, completion_tokens: 3, prompt_tokens_details: { cached_tokens: 100 } },
    },
  };
}
