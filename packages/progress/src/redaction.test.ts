import { memoryStore, type Store } from '@ace/core';
import { expect, test } from 'vitest';
import { login, setup } from '../test/setup.ts';

const key = `ghp_${'Zq7'.repeat(12)}`;
const text = `Push with ${key}`;

async function dumpOf(store: Store): Promise<string> {
  const kinds = ['head', 'feature', 'completed', 'summary', 'verdict'];
  const lists = kinds.map((kind) => store.listDocuments('coder', { kind: `progress-${kind}`, limit: 99 }));
  return JSON.stringify(await Promise.all(lists));
}

test('nothing that an agent or a verifier writes is stored unredacted', async () => {
  const store = memoryStore();
  const verifiers = {
    // The key lies across the place where a long reason is cut.
    tests: () => ({ passed: false, reason: `${'x'.repeat(462)} ${key} ${'y'.repeat(2000)}` }),
    broken: () => Promise.reject(new Error(text)),
  };
  const progress = setup({ store, verifiers });
  await progress.update({ summary: text, tasks: [{ text, status: 'completed' }] });
  await progress.update({ summary: `${text} again`, tasks: [{ text, status: 'blocked', reason: text }] });
  const steps = ['tests', 'broken', 'designer'].map((verifier) => ({ text: 'It works', verifier }));
  const { revision } = await progress.features.define({ ...login, steps });
  await progress.features.verify('login');
  await progress.features.recordVerdict('login', {
    revision,
    step: 3,
    verifier: 'designer',
    passed: false,
    reason: text,
  });
  const add = progress.workerTools({ newFeatureVerifier: 'designer' }).find(({ name }) => name === 'add_feature');
  await add?.execute({ id: 'mail', description: text, steps: [text] });

  expect((await progress.features.get('mail'))?.description).toMatch(/^Push with \[redacted-/);
  expect(await dumpOf(store)).not.toContain('ghp_');
});

test('addresses and paths stay, since a task may need them', async () => {
  const tasks = ['ssh deploy@staging.example.com', 'Apply patches/react@18.2.0.patch'].map((text) => ({
    text,
    status: 'next' as const,
  }));
  expect(await setup().update({ tasks })).toMatchObject(tasks);
});

test('a task is found again by its text, also one that was stored as given', async () => {
  const store = memoryStore();
  const [old] = await setup({ store, redact: false }).update({ tasks: [{ text, status: 'next' }] });
  expect(old?.text).toBe(text);
  for (const status of ['in-progress', 'completed'] as const) {
    expect(await setup({ store }).update({ tasks: [{ text, status }] })).toMatchObject([{ id: 1, status }]);
  }
});

test("the app's features stay as written, and a task that repeats one still waits for it", async () => {
  const progress = setup();
  const feature = await progress.features.define({ ...login, description: text, steps: [text] });
  expect(feature).toMatchObject({ description: text, steps: [{ text }] });
  await expect(progress.update({ tasks: [{ text, status: 'completed' }] })).rejects.toThrow('is not complete');
});

test("the app's own function is used, and nothing is stored if it throws", async () => {
  const progress = setup({
    redact(given, builtIn) {
      if (given === 'Odd') throw new Error('No.');
      return builtIn(given).replace(/CUST-\d+/, '[customer]');
    },
  });
  await progress.update({ summary: 'Call CUST-123456' });
  await expect(progress.update({ summary: 'Odd' })).rejects.toMatchObject({ code: 'callback-failed' });
  expect((await progress.get()).summary?.text).toBe('Call [customer]');
});
