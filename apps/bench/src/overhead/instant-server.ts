import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { dialects, framesOf } from 'adapter-suite/dialects';
import { answerChunks } from './workload.ts';

// A process of its own, so that its CPU time is not counted. It parses no request and builds each reply once.

const completion = {
  id: '1',
  model: 'bench',
  chunks: answerChunks,
  toolCalls: [],
  thinking: undefined,
  usage: { inputTokens: 11, cachedTokens: 0, outputTokens: 7 },
};
const replies = new Map(
  Object.entries(dialects).map(([path, dialect]) => [
    path,
    {
      whole: JSON.stringify(dialect.whole(completion)),
      frames: framesOf(dialect.events(completion, { stream_options: { include_usage: true } })),
    },
  ]),
);

let lastBody: Buffer | undefined;
let hold: PromiseWithResolvers<void> | undefined;

const server = createServer(async (request, response) => {
  const body = await buffer(request);
  const reply = replies.get(request.url ?? '');
  if (!reply) {
    if (request.url === '/hold') hold = Promise.withResolvers();
    if (request.url === '/release') {
      hold?.resolve();
      hold = undefined;
    }
    return response.end(request.url === '/last-body' ? lastBody : undefined);
  }

  lastBody = body;
  if (!body.includes('"stream":true')) {
    return response.writeHead(200, { 'content-type': 'application/json' }).end(reply.whole);
  }
  const [first, rest] = reply.frames;
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  if (!hold) return response.end(first + rest);
  response.write(first);
  await hold.promise;
  return response.end(rest);
});

server.keepAliveTimeout = 600_000;
server.listen(0, '127.0.0.1', () => process.send?.(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
process.on('disconnect', () => process.exit());
