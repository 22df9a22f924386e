import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Ace } from '@ace/core';
import { withAce } from '@ace/openai';
import { dialects } from 'adapter-suite/dialects';
import OpenAI from 'openai';

/** As long as a provider's ids, which become the run's aliases. */
const idOf = (seed: string): string => hash('sha256', seed).slice(0, 28);

/** About 3.5 KB, and different each time, so that no result is stored as a copy of another. */
function resultOf(callId: string): string {
  const words = Array.from({ length: 440 }, (_, index) => hash('sha256', `${callId} ${index}`).slice(0, 7));
  // Letters alone, so that redaction changes nothing.
  return words.join(' ').replace(/\d/g, (digit) => 'ghiklmnopr'.charAt(Number(digit)));
}

/** Asks for one tool call in each of its first replies, and then answers. */
function scriptedServer(tools: number, beforeReply: () => Promise<unknown>): Server {
  let page = 0;
  return createServer(async (request, response) => {
    await Promise.all([once(request.resume(), 'end'), beforeReply()]);
    page += 1;
    const id = idOf(`${tools} ${page}`);
    const toolCalls = page > tools ? [] : [{ id: `call_${id}`, name: 'read_page', input: { page } }];
    const chunks = page > tools ? ['The manual does not cover kettles.'] : [];
    const reply = dialects[request.url ?? '']?.whole({
      id,
      model: 'bench',
      chunks,
      toolCalls,
      thinking: undefined,
      usage: { inputTokens: 11, cachedTokens: 0, outputTokens: 7 },
    });
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
}

/** An agent's loop on the OpenAI client. Each write reaches the store before the next step, as with a real model. */
export async function runToolLoop(ace: Ace, tools: number): Promise<void> {
  const server = scriptedServer(tools, () => ace.flush()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const baseURL = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const { completions } = withAce(new OpenAI({ baseURL, apiKey: 'bench' }), ace).chat;
  const messages: OpenAI.ChatCompletionMessageParam[] = [
    { role: 'system', content: 'You are the support agent of an online shop. Read the manual before you answer.' },
    { role: 'user', content: 'How do I descale my kettle?' },
  ];
  const parameters = { type: 'object', properties: { page: { type: 'number' } } };
  const tool = { type: 'function', function: { name: 'read_page', parameters } } as const;
  try {
    for (;;) {
      const message = (await completions.create({ model: 'bench', messages, tools: [tool] })).choices[0]?.message;
      await ace.flush();
      const call = message?.tool_calls?.[0];
      if (!call) return;
      messages.push(message, { role: 'tool', tool_call_id: call.id, content: resultOf(call.id) });
    }
  } finally {
    server.close();
  }
}
