import { expect, it, onTestFinished, vi } from 'vitest';
import { contentsOf, setUp } from '../../../test/setup.ts';
import { memoryStore } from '../../index.ts';

it.each([
  ['development', 'the newest', [0, 1]],
  ['development', 'the newest that is open', [1, 0]],
  ['production', 'each', [1, 0]],
])('in %s, of two instances on one store, %s learns', async (mode, who, calls) => {
  vi.stubEnv('NODE_ENV', mode);
  onTestFinished(() => void vi.unstubAllEnvs());
  const store = { ...memoryStore(), location: crypto.randomUUID() };
  const instances = [1, 2].map(() => setUp({ store, learning: 'background', settleMs: 0 }));
  const { ace, playbook } = instances[0] as (typeof instances)[number];
  if (who.endsWith('open')) await instances[1]?.ace.close();

  const run = await ace.startRun({ input: 'Hello.' });
  await run.end({ output: 'Hi.' });
  await ace.feedback(run.id, { comment: 'Be brief.' });
  await vi.waitFor(async () => expect(await contentsOf(playbook)).toEqual(['Be brief.']), { timeout: 30_000 });
  expect(instances.map((each) => each.calls('reflector').length)).toEqual(calls);
});
