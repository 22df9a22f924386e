import { describe, expect, it, vi } from 'vitest';
import { begin, user } from '../../test/calls.ts';
import {
  addAll,
  contentsOf,
  finishedRun,
  setUp,
  teach,
  topicEmbedder,
  unreliable,
  useClock,
} from '../../test/setup.ts';
import { type Ace, type Call, memoryStore, type Run } from '../index.ts';

const replaying = (ace: Ace, signature: string): Promise<Call> =>
  begin(ace, [user('Q'), { role: 'assistant', parts: ['A'], signatures: [signature] }, user('Next')]);

describe('a run', () => {
  it('keeps its block when it is resumed or pinned to, also by an alias and in another process', async () => {
    const store = memoryStore();
    const { ace, playbook } = setUp({ store });
    (await begin(ace, [user('Q')])).reply({ text: 'A', signatures: ['empty'] });
    await addAll(playbook, 'Be brief.');
    const first = await ace.startRun({ input: 'Q' });
    first.alias('thinking:abc');
    await first.end({ outcome: 'waiting' });
    await addAll(playbook, 'Sign off.');

    for (const each of [ace, setUp({ store, placement: 'user' }).ace]) {
      const same = { playbookText: first.playbookText, placement: 'system' };
      expect(await each.startRun({ input: 'Q', id: 'thinking:abc' })).toMatchObject({ ...same, id: first.id });
      const pinned = await replaying(each, 'abc');
      expect([pinned.runId === first.id, pinned]).toMatchObject([
        false,
        { block: first.playbookText, placement: 'system' },
      ]);
      expect((await replaying(each, 'empty')).block).toBe('');
      expect((await each.startRun({ input: 'Next' })).playbookText).toContain('Sign off.');
    }
  });

  it('gets no block when pinned to a conversation that began without ACE, and the cached one if the store cannot say', async () => {
    const { store, state } = unreliable(memoryStore());
    const { ace, playbook, errors } = setUp({ store });
    await addAll(playbook, 'Be brief.');
    const start = () => replaying(ace, 'older');
    expect([(await start()).block, errors]).toMatchObject(['', [{ code: 'not-found' }]]);
    state.mode = 'down';
    expect((await start()).block).toContain('Be brief.');
  });

  it('ends once, and is not stored if it is discarded', async () => {
    const { ace } = setUp();
    const run = await ace.startRun({ input: 'Q' });
    await Promise.all([run.end({ outcome: 'failed' }), run.end({ output: 'A' })]);
    (await ace.startRun({ input: 'Q' })).discard();
    expect(await ace.runs.list()).toMatchObject([{ outcome: 'failed' }]);
  });

  it('trims what is long or binary with a mark, and keeps the tool errors of a long loop', async () => {
    const { ace } = setUp();
    const run = await ace.startRun({ input: `start ${'x '.repeat(60_000)}end` });
    const loop: Record<string, unknown> = {};
    loop.loop = loop;
    run.record({ type: 'tool', name: 'read', input: loop, output: { file: Buffer.alloc(5000), size: 1n } });
    for (let index = 0; index < 600; index += 1)
      run.record({ type: 'tool', name: `t${index}`, error: index === 100 ? 'No.' : undefined });
    await run.end();
    const { input, steps = [] } = (await ace.runs.get(run.id)) ?? {};
    expect(input).toMatch(/^start .{69000,71000}characters trimmed.{29000,31000}end$/);
    expect(steps[0]).toMatchObject({
      input: '[a value that has no JSON form]',
      output: '{"file":"[5000 bytes]","size":"1"}',
    });
    expect([steps.length, steps.at(-1)]).toMatchObject([400, { name: 't599' }]);
    expect(JSON.stringify(steps)).toMatch(/steps trimmed.*"t100"/);
  });

  it('selects by meaning, always with the locked bullets, and by words if the embedder is too slow', async () => {
    useClock();
    const embedder = topicEmbedder('refund|money back', 'ship');
    const { ace, playbook, errors } = setUp({ embedder, select: { maxBullets: 1 }, deadlineMs: 200 });
    await playbook.apply([
      { type: 'add', content: 'Refunds need a receipt.' },
      { type: 'add', content: 'Be polite.', locked: true },
      { type: 'add', content: 'We ship money orders first.' },
    ]);
    const lines = async () => (await ace.startRun({ input: 'I want my money back' })).playbookText.split('\n').slice(1);
    expect(await lines()).toEqual(['- Refunds need a receipt.', '- Be polite.']);
    embedder.embed = () => new Promise(() => undefined);
    expect(await lines()).toEqual(['- Be polite.', '- We ship money orders first.']);
    expect(errors).toMatchObject([{ code: 'embedder-failed' }]);
  });

  it("makes no query while its copy is recent, and sees others' changes after refreshMs", async () => {
    useClock();
    const { store, state } = unreliable(memoryStore());
    const { ace } = setUp({ store, refreshMs: 60_000 });
    await ace.startRun({ input: 'Q' });
    await addAll(setUp({ store }).playbook, 'Be brief.');
    state.calls = 0;
    expect([(await ace.startRun({ input: 'Q' })).playbookText, state.calls]).toEqual(['', 0]);
    vi.setSystemTime(Date.now() + 60_000);
    expect((await ace.startRun({ input: 'Q' })).playbookText).toContain('Be brief.');
  });

  it('renews its copy in the background, so that steady calls never wait for the store', async () => {
    useClock();
    const { store, state } = unreliable(memoryStore());
    const { ace, errors } = setUp({ store, refreshMs: 60_000, deadlineMs: 20 });
    await ace.startRun({ input: 'Q' });
    await addAll(setUp({ store }).playbook, 'Be brief.');
    vi.setSystemTime(Date.now() + 40_000);
    state.calls = 0;
    const runs = await Promise.all([ace.startRun({ input: 'Q' }), ace.startRun({ input: 'Q' })]);
    expect(runs.map(({ playbookText }) => playbookText)).toEqual(['', '']);
    await vi.advanceTimersByTimeAsync(1);
    expect(state.calls).toBe(1);

    state.mode = 'hanging';
    vi.setSystemTime(Date.now() + 40_000);
    expect((await ace.startRun({ input: 'Q' })).playbookText).toContain('Be brief.');
    expect(errors).toEqual([]);
    state.mode = 'up';
  });

  it.each(['this', 'another'])("lets no user's call wait for the store after %s process has learned", async (which) => {
    useClock();
    const { store, state } = unreliable(memoryStore());
    const { ace, errors } = setUp({ store, refreshMs: 60_000 });
    const learner = (which === 'this' ? ace : setUp({ store }).ace).playbook();
    const sentToAnn = async (): Promise<string> => (await ace.startRun({ input: 'Q', userId: 'ann' })).playbookText;
    async function renewAfter(change: Promise<unknown>): Promise<void> {
      await change;
      vi.setSystemTime(Date.now() + 40_000);
      await ace.startRun({ input: 'Q' });
      await vi.advanceTimersByTimeAsync(1);
    }
    await learner.propose({ content: 'Parcels go by rail.', userId: 'ann' });
    await sentToAnn();

    await renewAfter(addAll(learner, 'Be brief.'));
    state.mode = 'down';
    expect(await sentToAnn()).toMatch(/Be brief.*Parcels go by rail/s);
    expect(errors).toEqual([]);

    state.mode = 'up';
    await renewAfter(learner.propose({ content: 'Use metric units.', userId: 'ann' }));
    expect(await sentToAnn()).toContain('Use metric units.');
  });

  it('takes a `newId` without a query, resumes by it, and keeps feedback that came ahead of it', async () => {
    const { store, state } = unreliable(memoryStore());
    const { ace, playbook } = setUp({ store, refreshMs: 60_000 });
    await addAll(playbook, 'Be brief.');
    await setUp({ store }).ace.feedback('made-up', { score: 1 });
    state.calls = 0;
    const run = await ace.startRun({ input: 'Q', newId: 'made-up' });
    expect([run.id, state.calls]).toEqual(['made-up', 0]);

    await addAll(playbook, 'Be polite.');
    expect((await ace.startRun({ input: 'Q', newId: 'made-up' })).playbookText).toBe(run.playbookText);
    await run.end({ output: 'A' });
    expect(await ace.runs.get('made-up')).toMatchObject({ output: 'A', feedback: [{ score: 1 }] });
  });
});

describe('trouble never reaches the app', () => {
  it.each(['down', 'hanging'] as const)('with the store %s, a run gets the cached block, or none', async (mode) => {
    const { store, state } = unreliable(memoryStore());
    const [warm, cold] = [setUp({ store, refreshMs: 0, deadlineMs: 20 }), setUp({ store, deadlineMs: 20 })];
    await addAll(warm.playbook, 'Be brief.');
    state.mode = mode;
    const runs: Run[] = [await warm.ace.startRun({ input: 'Q' }), await cold.ace.startRun({ input: 'Q', id: 'given' })];
    await Promise.all(runs.map((run) => run.end({ output: 'A' })));
    expect(runs.map(({ playbookText }) => playbookText)).toEqual([expect.stringContaining('Be brief.'), '']);
    expect([warm.errors[0]?.code, cold.errors[0]?.code]).toEqual(['store-failed', 'store-failed']);
  });

  it('refuses feedback that it cannot store, and keeps the run until the store is back', async () => {
    const { store, state } = unreliable(memoryStore());
    const { ace } = setUp({ store });
    state.mode = 'down';
    const id = await finishedRun(ace);
    await expect(ace.feedback(id, { score: 0 })).rejects.toMatchObject({ code: 'store-failed' });
    expect((await ace.flush()).errors).not.toEqual([]);
    state.mode = 'up';
    expect(await ace.feedback(id, { score: 0 })).toEqual({ known: true });
  });

  it('goes on when listeners and callbacks throw or reject', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
    const fail = (): never => {
      throw new Error('boom');
    };
    const { ace, playbook, errors } = setUp({ onModelCall: fail, waitUntil: fail });
    ace.on('revision', fail);
    ace.on('revision', async () => fail());
    ace.on('error', async () => fail());
    await teach(ace, 'Be brief.');
    expect(await contentsOf(playbook)).toEqual(['Be brief.']);
    expect(errors.map(({ code }) => code)).toEqual(Array(7).fill('callback-failed'));
    expect(warn).toHaveBeenCalledOnce();
    warn.mockRestore();
  });

  it('survives a caller that breaks the types', async () => {
    const { ace, errors } = setUp();
    const run = await ace.startRun(undefined as never);
    const other = await ace.startRun({ input: 'Q' });
    other.record(null as never);
    await other.end({ outcome: 'great' as never });
    expect([run.playbookText, errors.length]).toEqual(['', 3]);
  });
});
