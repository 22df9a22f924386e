import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { dialects, framesOf } from './dialects.ts';
import { listen } from './listen.ts';
import type { Completion, ModelRequest, Script, ScriptedReply, ServerEvent } from './types.ts';

export interface ModelServer {
  origin: string;
  /** Every request so far, in order of arrival. */
  requests: ModelRequest[];
}

/** A scripted model behind all three protocols. Its ids count up, so two servers with one script answer alike. */
export async function modelServer(script: Script): Promise<ModelServer> {
  const requests: ModelRequest[] = [];

  const origin = await listen(async (incoming, response) => {
    const path = incoming.url ?? '';
    const dialect = dialects[path.replace(/\?.*/, '')];
    if (!dialect) return sendError(response, 404, `The scripted model has nothing at ${path}.`);

    const body = (await json(incoming)) as ModelRequest['body'];
    const { host: _host, ...headers } = incoming.headers;
    const request = { protocol: dialect.protocol, path, headers, body, parts: dialect.read(body) };
    const count = requests.push(request);
    const reply = typeof script === 'function' ? script(request) : (script[count - 1] ?? script.at(-1) ?? {});
    if (reply.status) return sendError(response, reply.status, 'The scripted model failed.');

    const completion = completionOf(reply, String(count), body.model);
    if (body.stream) return sendEvents(response, dialect.events(completion, body), reply);
    await reply.heldUntil;
    if (reply.breaks) response.destroy();
    else sendJson(response, 200, dialect.whole(completion));
  });

  return { origin, requests };
}

function completionOf({ text = [], toolCalls = [], thinking }: ScriptedReply, id: string, model: unknown): Completion {
  const calls = toolCalls.map((call, index) => ({ id: `call_${id}_${index}`, ...call }));
  return { id, model, chunks: [text].flat(), toolCalls: calls, thinking };
}

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function sendError(response: ServerResponse, status: number, message: string): void {
  sendJson(response, status, { type: 'error', error: { type: 'api_error', message } });
}

async function sendEvents(response: ServerResponse, events: ServerEvent[], reply: ScriptedReply): Promise<void> {
  const [first, rest] = framesOf(events);
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(first);
  await reply.heldUntil;
  if (reply.breaks) response.destroy();
  else response.end(rest);
}
