import getPort from 'get-port';
import pRetry from 'p-retry';
import type { Project } from '../install/project.ts';

export interface Server extends AsyncDisposable {
  origin: string;
}

export const eventually = <Value>(check: () => Promise<Value>): Promise<Value> =>
  pRetry(() => check().catch((cause: Error) => Promise.reject(new Error(cause.message, { cause }))), {
    retries: Number.POSITIVE_INFINITY,
    factor: 1,
    minTimeout: 500,
    maxRetryTime: 180_000,
  });

/** Starts a server that takes its port from `PORT`, and waits until it answers. */
export async function serve({ run }: Project, command: string[], env: Record<string, string>): Promise<Server> {
  const port = await getPort({ host: '127.0.0.1' });
  const [program = '', ...args] = command;
  // In a group of its own, since a dev server's children outlive it.
  const child = run({ env: { ...env, PORT: String(port) }, detached: true, reject: false, all: true })(program, args);
  let isRunning = true;
  const origin = `http://127.0.0.1:${port}`;
  const stop = async (): Promise<void> => {
    if (isRunning) process.kill(-Number(child.pid), 'SIGKILL');
    await child;
  };
  const ended = child.then(({ all }) => {
    isRunning = false;
    throw new Error(`${command.join(' ')} ended:\n${all}`);
  });
  await Promise.race([eventually(() => fetch(origin)), ended]).catch((error) =>
    stop().then(() => Promise.reject(error)),
  );
  return { origin, [Symbol.asyncDispose]: stop };
}
