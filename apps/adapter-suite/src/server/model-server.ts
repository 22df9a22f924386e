import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { dialects, framesOf } from './dialects.ts';
import { heldConversations } from './held-conversations.ts';
import { listen } from './listen.ts';
import {
  type Completion,
  type ModelRequest,
  type Script,
  type ScriptedReply,
  type ServerEvent,
  usage,
} from './types.ts';

export interface ModelServer {
  origin: string;
  /** Every request so far, in order of arrival. */
  requests: ModelRequest[];
}

/** A scripted model behind all three protocols. Its ids count up, so two servers with one script answer alike. */
export async function modelServer(script: Script): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  const held = heldConversations();

  const origin = await listen(async (incoming, response) => {
    const path = incoming.url ?? '';
    const dialect = dialects[path.replace(/\?.*/, '')];
    if (!dialect) return sendError(response, 404, `The scripted model has nothing at ${path}.`);

    const body = (await json(incoming)) as ModelRequest['body'];
    const { host: _host, ...headers } = incoming.headers;
    const full = held.expand(body);
    if (!full) return sendError(response, 404, 'The previous response was not stored.');
    const request = { protocol: dialect.protocol, path, headers, body, parts: dialect.read(full) };
    const count = requests.push(request);
    const reply = typeof script === 'function' ? script(request) : (script[count - 1] ?? script.at(-1) ?? {});
    if (reply.status) return sendError(response, reply.status, reply.message ?? 'The scripted model failed.');

    const completion = completionOf(reply, String(count), body);
    if (dialect.protocol === 'openai-responses') held.keep(full, dialect.whole(completion));
    if (body.stream) return sendEvents(response, dialect.events(completion, body), reply);
    await reply.heldUntil;
    if (reply.breaks) response.destroy();
    else sendJson(response, 200, dialect.whole(completion));
  });

  return { origin, requests };
}

function completionOf(reply: ScriptedReply, id: string, { model, tools = [] }: ModelRequest['body']): Completion {
  const { text = [], toolCalls = [], thinking } = reply;
  const mcpServerOf = (name: string): string | undefined =>
    (tools as { server_label?: string; allowed_tools?: string[] }[]).find((tool) => tool.allowed_tools?.includes(name))
      ?.server_label;
  const calls = toolCalls.map((call, index) => ({
    id: `call_${id}_${index}`,
    ...call,
    mcpServer: mcpServerOf(call.name),
  }));
  const tokens = { ...usage, cachedTokens: 0, ...reply.usage };
  return { ...reply, id, model, chunks: [text].flat(), toolCalls: calls, thinking, usage: tokens };
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function sendError(response: ServerResponse, status: number, message: string): void {
  // Clients that retry obey this, in place of a backoff of seconds.
  response.setHeader('retry-after-ms', '1');
  sendJson(response, status, { type: 'error', error: { type: 'api_error', message } });
}

async function sendEvents(response: ServerResponse, events: ServerEvent[], reply: ScriptedReply): Promise<void> {
  const [first, rest] = framesOf(events);
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(first);
  await reply.heldUntil;
  if (reply.breaks) response.destroy();
  else response.end(rest);
}
