import { type Ace, beginCall, type Call, type CallOptions, type Reply, type RunIdentity } from '@ace/core';
import { guard } from '../guard.ts';
import { eventReader, jsonReader } from './body-reader.ts';
import { optionsKey } from './call-options.ts';
import type { HttpProtocol } from './protocol.ts';
import { rememberReply, rememberSignal, runIdHeader } from './run-ids.ts';
import { tapResponse } from './tap-response.ts';

interface Interception<Body> {
  ace: Ace;
  identity: RunIdentity<{ options: CallOptions; body: Body }>;
  protocol: HttpProtocol<Body>;
}

interface Request {
  body?: unknown;
  signal?: AbortSignal | null | undefined;
}

/** Tells the call of the reply as the app reads it. */
function watch<Body>(
  { ace, protocol }: Interception<Body>,
  call: Call,
  response: Response,
  isStream: boolean,
): Response {
  const runId = String(call.runId);
  const reader = isStream ? eventReader(protocol.assembler()) : jsonReader();
  let isOver = false;

  function replySoFar(isLast: boolean): Reply | undefined {
    const reply = guard(ace, () => protocol.replyOf(reader.result(isLast)));
    if (reply) call.alias(rememberReply(reply, runId));
    return reply;
  }

  function end(how: 'closed' | 'broken' | 'cancelled'): void {
    if (isOver) return;
    isOver = true;
    const reply = replySoFar(true);
    // OpenAI's client cancels every stream that it has finished, so only the reply can say whether it is whole.
    if (reply && reply.finish !== 'unfinished') call.reply(reply);
    else call.fail(how === 'cancelled' ? new DOMException('The reader left.', 'AbortError') : undefined);
  }

  if (isStream) call.stream(() => replySoFar(false));
  return tapResponse(
    response,
    { [runIdHeader]: encodeURIComponent(runId) },
    {
      text(text) {
        if (!isOver && (guard(ace, () => reader.feed(text)) ?? true)) end('closed');
      },
      end,
      stall: call.stall,
    },
  );
}

/**
 * Sends a model request with the playbook, and records the reply as the app reads it. It rejects only when `send`
 * does. `send` also gets the new body, if there is one, before it became JSON.
 */
export async function interceptCall<Body extends { stream?: unknown }, Init extends Request>(
  interception: Interception<Body>,
  request: Init,
  send: (request: Init, body?: Body) => Promise<Response>,
): Promise<Response> {
  const { ace, identity, protocol } = interception;
  const { signal, [optionsKey]: options = {} } = request as Request & { [optionsKey]?: CallOptions };
  if (options.enabled === false || typeof request.body !== 'string') return send(request);

  // Where a client is wrapped twice, the inner wrapper finds this.
  const passed = { ...request, [optionsKey]: { enabled: false } };
  const body = guard(ace, () => JSON.parse(String(request.body)) as Body);
  if (!body) return send(passed);
  const transcript = (): ReturnType<typeof protocol.transcriptOf> => protocol.transcriptOf(body);
  const call = await beginCall(ace, {
    transcript,
    identity,
    context: { options, body },
    options,
    signal,
    layer: 'client',
  });
  const injected = call.block === '' ? body : guard(ace, () => protocol.inject(body, call));
  // A run must not be stored with a block that the model never saw.
  if (!injected) call.fail();

  let response: Response;
  try {
    response = await (!injected || injected === body
      ? send(passed)
      : send({ ...passed, body: JSON.stringify(injected) }, injected));
    const mended = response.status === 400 && protocol.mend?.(injected ?? body, await response.clone().text());
    if (mended) response = await send({ ...passed, body: JSON.stringify(mended) }, mended);
  } catch (error) {
    call.fail(error);
    throw error;
  }
  const isRecorded = response.ok && injected && call.runId !== undefined && !signal?.aborted;
  if (isRecorded && signal) rememberSignal(signal, call.runId);
  const watched = isRecorded ? guard(ace, () => watch(interception, call, response, body.stream === true)) : undefined;
  if (!watched) call.fail();
  return watched ?? response;
}
