import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { begin, user } from '../../test/calls.ts';
import { addAll, setUp, unreliable } from '../../test/setup.ts';
import { memoryStore, type Store } from '../index.ts';
import { sleep } from '../timers.ts';

/** The default deadline, which `setUp` lengthens. */
const usual = { deadlineMs: undefined };

const slow = (store: Store, delayMs: number): Store =>
  new Proxy(store, {
    get(target, name) {
      const member: unknown = Reflect.get(target, name);
      if (typeof member !== 'function') return member;
      return (...parameters: unknown[]) => sleep(delayMs).then(() => member(...parameters));
    },
  });

/** On a clock that moves only here. */
async function timed<Value>(start: () => Promise<Value>): Promise<{ value: Value; ms: number }> {
  if (!vi.isFakeTimers()) vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const startedAt = Date.now();
  const result = start().then((value) => ({ value, ms: Date.now() - startedAt }));
  await vi.advanceTimersByTimeAsync(6000);
  return result;
}

describe('a store that takes 700 ms', () => {
  it("still gives a new instance its rules, and a new tenant's", async () => {
    const store = memoryStore();
    await addAll(setUp({ store }).playbook, 'Be brief.');
    await addAll(setUp({ store }).ace.playbook(['acme']), 'Quote euros.');
    const { ace, errors } = setUp({ store: slow(store, 700), ...usual, refreshMs: 60_000 });
    expect((await timed(() => ace.startRun({ input: 'Q' }))).value.playbookText).toContain('Be brief.');
    expect((await timed(() => ace.startRun({ input: 'Q', scope: ['acme'] }))).value.playbookText).toContain('euros');
    expect(errors).toEqual([]);
  });

  it.each(['cold', 'warm'])('still gives a %s instance the block that signed thinking needs', async (state) => {
    const store = memoryStore();
    const first = setUp({ store });
    await addAll(first.playbook, 'Be brief.');
    const call = await begin(first.ace, [user('Q')]);
    call.reply({ text: 'A', signatures: ['signed'] });
    await first.ace.flush();
    await addAll(first.playbook, 'Be polite.');

    const { ace } = setUp({ store: slow(store, 700), ...usual });
    if (state === 'warm') await timed(() => ace.startRun({ input: 'Another question' }));
    const replayed = [user('Q'), { role: 'assistant' as const, parts: ['A'], signatures: ['signed'] }, user('Next')];
    expect((await timed(() => begin(ace, replayed))).value.block).toBe(call.block);
  });
});

it('waits long for a hanging store only once, and then answers without it', async () => {
  const { store, state } = unreliable(memoryStore());
  state.mode = 'hanging';
  const { ace } = setUp({ store, ...usual });
  const waits = [];
  for (const scope of [[], [], ['acme']]) waits.push((await timed(() => ace.startRun({ input: 'Q', scope }))).ms);
  expect(waits).toEqual([5000, 0, 500]);
});
