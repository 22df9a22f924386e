import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { withAce as wrapAnthropic } from '@ace/anthropic';
import type { Ace } from '@ace/core';
import { withAce as wrapOpenAI } from '@ace/openai';
import Anthropic from '@anthropic-ai/sdk';
import OpenAI from 'openai';
import { listen } from './listen.ts';

/** Passes each request on to `origin` through a wrapped client, which puts that client beneath any framework. */
export function gateway(origin: string, ace: Ace): Promise<string> {
  // Without a stated timeout, Anthropic's client refuses the large `max_tokens` that frameworks send.
  const settings = { apiKey: 'test', maxRetries: 0, timeout: 60_000 };
  const anthropic = wrapAnthropic(new Anthropic({ ...settings, baseURL: origin }), ace);
  const openai = wrapOpenAI(new OpenAI({ ...settings, baseURL: `${origin}/v1` }), ace);

  function forward(path: string, body: never): Promise<Response> {
    if (path.startsWith('/v1/messages')) return anthropic.messages.create(body).asResponse();
    return (
      path === '/v1/responses' ? openai.responses.create(body) : openai.chat.completions.create(body)
    ).asResponse();
  }

  return listen(async (request, response) => {
    const reply = await forward(request.url ?? '', (await json(request)) as never);
    response.writeHead(reply.status, { 'content-type': reply.headers.get('content-type') ?? '' });
    await pipeline(reply.body ?? [], response);
  });
}
