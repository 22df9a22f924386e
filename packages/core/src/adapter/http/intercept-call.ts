import { type AceCallOptions, optionsKey } from './call-options.ts';
import { type Interception, startAttempt } from './start-attempt.ts';

interface Request {
  body?: unknown;
  signal?: AbortSignal | null | undefined;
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
  const { [optionsKey]: options = {} } = request as { [optionsKey]?: AceCallOptions };
  if (options.enabled === false || typeof request.body !== 'string') return send(request);

  // Where a client is wrapped twice, the inner wrapper finds this.
  const claimed = { ...request, [optionsKey]: { enabled: false } };
  let started: Awaited<ReturnType<typeof startAttempt<Body>>>;
  let original: Body | undefined;
  try {
    original = JSON.parse(request.body) as Body;
    started = await startAttempt(interception, { options, body: original }, request.signal);
  } catch (error) {
    interception.ace.reportError(error);
  }
  if (!started) return send(claimed);

  const { attempt, body } = started;
  try {
    return attempt.watch(
      await (body === original ? send(claimed) : send({ ...claimed, body: JSON.stringify(body) }, body)),
    );
  } catch (error) {
    attempt.end('failed');
    throw error;
  }
}
