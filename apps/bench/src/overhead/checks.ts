import { setTimeout } from 'node:timers/promises';
import { ask, type Mode } from './sample.ts';
import type { App } from './subjects.ts';
import type { WatchedStore } from './watched-store.ts';
import { bullets, questionAt } from './workload.ts';

/** Only a check that fails waits this long. */
const patienceMs = 10_000;

const isInTime = (call: Promise<unknown>): Promise<boolean> =>
  Promise.race([call.then(() => true), setTimeout(patienceMs, false, { ref: false })]);

const command = async (origin: string, path: string): Promise<string> => (await fetch(`${origin}${path}`)).text();

export async function countBulletsSent(origin: string, app: App): Promise<number> {
  await ask(app, 'generate', questionAt(0));
  const body = await command(origin, '/last-body');
  return bullets.filter(({ content }) => body.includes(content)).length;
}

/** The store answers nothing until the call is over. The app's `Ace` must have no deadline that would end a wait. */
export async function countQueriesWaitedFor(app: App, mode: Mode, watched: WatchedStore): Promise<number> {
  const { endedRuns } = watched;
  const gate = Promise.withResolvers<void>();
  watched.gate = gate.promise;
  const call = ask(app, mode, questionAt(0));
  const count = (await isInTime(call)) ? 0 : watched.callsInFlight;
  watched.gate = undefined;
  gate.resolve();
  await call;
  await watched.settle(endedRuns + 1);
  return count;
}

/** The server sends the second piece of text only once the app has seen the first. */
export async function isFirstChunkHeld(origin: string, app: App, watched: WatchedStore): Promise<boolean> {
  const { endedRuns } = watched;
  await command(origin, '/hold');
  const seen = Promise.withResolvers<void>();
  const call = ask(app, 'stream', questionAt(0), seen.resolve);
  const isSeen = await isInTime(Promise.race([seen.promise, call]));
  await command(origin, '/release');
  await call;
  await watched.settle(endedRuns + 1);
  return !isSeen;
}
