import { memoryStore, type Outcome, type Store } from '@ace/core';
import { expect, onTestFinished } from 'vitest';
import { startApp } from '../app.ts';
import type { Behaviour } from '../behaviour.ts';
import { type Engine, engine } from '../engine.ts';
import { answer, lookUp, missingOrder } from '../fixtures.ts';

const never = new Promise<never>(() => undefined);

/** It would fail every run that ended in a way that may be learned from. */
const metric = (): number => 0;

async function expectNothingLearned({ runs, teacher }: Engine, outcome: Outcome): Promise<void> {
  // An adapter may hear of the end after the app does.
  await expect.poll(async () => (await runs()).map((run) => run.outcome), { timeout: 10_000 }).toEqual([outcome]);
  expect(teacher.requests, 'calls to the learner').toEqual([]);
}

function intercepted(store: Store, before: (method: string) => unknown): Store {
  return new Proxy(store, {
    get(target, key) {
      const member: unknown = Reflect.get(target, key);
      if (typeof member !== 'function') return member;
      return async (...parameters: unknown[]) => {
        await before(String(key));
        return member.apply(target, parameters);
      };
    },
  });
}

export const failures: Behaviour[] = [
  {
    name: 'a model failure after a tool error reaches the app and teaches nothing',
    async check(subject) {
      const built = engine({ metric });
      const app = await startApp(subject, built.ace, [lookUp(missingOrder), { status: 400 }]);

      await expect(app.send()).rejects.toThrow('The scripted model failed.');
      await expectNothingLearned(built, 'failed');
    },
  },
  {
    name: 'a failed first request teaches nothing',
    async check(subject) {
      const { ace, runs, teacher } = engine({ metric });
      const app = await startApp(subject, ace, [{ status: 400 }]);

      await expect(app.send()).rejects.toThrow('The scripted model failed.');
      expect([[], ['failed']]).toContainEqual((await runs()).map(({ outcome }) => outcome));
      expect(teacher.requests, 'calls to the learner').toEqual([]);
    },
  },
  {
    name: 'an abort after a tool error teaches nothing',
    async check(subject) {
      const built = engine({ metric });
      const controller = new AbortController();
      const app = await startApp(subject, built.ace, ({ parts }) => {
        if (!parts.some(({ role }) => role === 'tool')) return lookUp(missingOrder);
        if (subject.mode === 'generate') controller.abort();
        return { text: ['It has ', 'shipped.'], heldUntil: never };
      });
      const turn = app.send({ signal: controller.signal, onChunk: ({ text }) => text && controller.abort() });
      await Promise.allSettled([turn]);

      expect(app.requests).toHaveLength(2);
      await expectNothingLearned(built, 'aborted');
    },
  },
  {
    name: 'a store that is down is reported and does not fail the call',
    async check(subject) {
      const store = intercepted(memoryStore(), () => Promise.reject(new Error('The store is down.')));
      const { ace, errors } = engine({ store });
      const app = await startApp(subject, ace, [lookUp(1), { text: answer }]);

      expect((await app.send()).text).toBe(answer);
      expect(errors.map(({ code }) => code)).toContain('store-failed');
    },
  },
  {
    name: 'the call does not wait for its run to be stored',
    async check(subject) {
      const replied = Promise.withResolvers<void>();
      const { ace, onlyRun } = engine();
      onTestFinished(() => replied.resolve());
      // Unlike a slow store, which `end` gives up on at its deadline, this holds an adapter that waits for good.
      const startRun: typeof ace.startRun = async (options) => {
        const run = await ace.startRun(options);
        return { ...run, end: (result) => run.end(result).then(() => replied.promise) };
      };
      const app = await startApp(subject, { ...ace, startRun }, [lookUp(1), { text: answer }]);

      expect((await app.send()).text).toBe(answer);
      replied.resolve();
      expect((await onlyRun()).outcome).toBe('completed');
    },
  },
];
