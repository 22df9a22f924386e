import type { Store } from '../../store/store.ts';
import { type Successor, thisProcess } from './shared.ts';

/**
 * A dev server evaluates the app's module again at each edit, and never closes the `Ace` of the last time. So there the
 * newest one on a store learns for all. Elsewhere, two are made on purpose.
 */
export function takeOverLearning(name: string, { location }: Store, learner: Successor): void {
  const { env } = Object(Reflect.get(globalThis, 'process'));
  if (env?.NODE_ENV !== 'development' || location === undefined) return;
  const process = thisProcess();
  process.learners ??= new Map();
  const key = JSON.stringify([name, location]);
  process.learners.get(key)?.handOverTo(learner);
  process.learners.set(key, learner);
}
