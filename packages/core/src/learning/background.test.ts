import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describe, expect, it, vi } from 'vitest';
import { contentsOf, faithful, finishedRun, httpError, runWithFeedback, setUp, useClock } from '../../test/setup.ts';
import { type ModelRequest, memoryStore } from '../index.ts';

describe('background learning', () => {
  it('waits settleMs for more feedback, and then learns by itself', async () => {
    useClock();
    const { ace, playbook, calls } = setUp({ learning: 'background', settleMs: 20_000 });
    const id = await runWithFeedback(ace, { score: 0 });
    await vi.advanceTimersByTimeAsync(10_000);
    await ace.feedback(id, { score: 0, comment: 'Be brief.' });
    await vi.advanceTimersByTimeAsync(12_000);
    expect(calls('reflector')).toEqual([]);
    await vi.advanceTimersByTimeAsync(10_000);
    expect([calls('reflector').length, await contentsOf(playbook)]).toEqual([1, ['Be brief.']]);
  });

  it("picks up what another process left, which 'external' does not", async () => {
    useClock();
    const store = memoryStore();
    const web = setUp({ store });
    await runWithFeedback(web.ace, { comment: 'Be brief.' });
    await vi.advanceTimersByTimeAsync(120_000);
    await web.ace.close();
    expect(web.model.requests).toEqual([]);
    const { ace, playbook } = setUp({ store, learning: 'background' });
    await finishedRun(ace);
    await vi.advanceTimersByTimeAsync(31_000);
    expect(await contentsOf(playbook)).toEqual(['Be brief.']);
  });

  it('backs off while the model is down, and learns when it is back', async () => {
    useClock();
    let isDown = true;
    const reflector = (request: ModelRequest) => (isDown ? httpError(503) : faithful.reflector(request));
    const { ace, calls } = setUp({ learning: 'background', concurrency: 1 }, { reflector });
    for (let run = 0; run < 20; run += 1) await runWithFeedback(ace, { comment: 'Be brief.' });
    await vi.advanceTimersByTimeAsync(100_000);
    expect(calls('reflector')).toHaveLength(4);
    isDown = false;
    await vi.advanceTimersByTimeAsync(600_000);
    expect(await ace.runs.list({ status: 'learned' })).toHaveLength(20);
  });

  it('gives up on a model that hangs', async () => {
    const { ace, errors } = setUp({ modelTimeoutMs: 1 }, { reflector: () => new Promise(() => undefined) });
    await runWithFeedback(ace, { score: 0 });
    await ace.flush();
    expect(errors[0]?.message).toContain("The reflector's model failed. It timed out.");
  });

  it('hands waitUntil, during the request, the work of storing and learning', async () => {
    const work: Promise<unknown>[] = [];
    const { ace, playbook } = setUp(
      { learning: 'background', settleMs: 0, waitUntil: (promise) => work.push(promise) },
      { reflector: { key_insight: 'Use a real team.' } },
    );
    const run = await ace.startRun({ input: 'Assign it.' });
    expect(work).toHaveLength(1);
    run.record({ type: 'tool', name: 'assign', error: 'No such team.' });
    void run.end();
    await Promise.all(work);
    expect(await contentsOf(playbook)).toEqual(['Use a real team.']);
  });

  it('learns what is left on close, and then takes no more', async () => {
    const { ace, playbook } = setUp({ learning: 'background', settleMs: 600_000 });
    const id = await runWithFeedback(ace, { comment: 'Be brief.' });
    await ace.close();
    expect(await contentsOf(playbook)).toEqual(['Be brief.']);
    await expect(ace.feedback(id, { score: 1 })).rejects.toMatchObject({ code: 'closed' });
    expect((await ace.startRun({ input: 'Q' })).playbookText).toContain('Be brief.');
  });

  it('lets a process exit that never closes it, with work pending, a model hanging and a store down', async () => {
    const script = `
      import { createAce, memoryStore } from ${JSON.stringify(import.meta.resolve('../index.ts'))};
      const model = { generate: () => new Promise(() => {}) };
      const down = { ...memoryStore(), writeRun: async () => { throw new Error('down'); } };
      for (const options of [{ settleMs: 600000 }, { settleMs: 0 }, { store: down }]) {
        const ace = createAce({ name: 'test', model, ...options });
        const run = await ace.startRun({ input: 'Q' });
        run.record({ type: 'tool', name: 'assign', error: 'No such team.' });
        await run.end();
      }
      console.log('done');`;
    const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script], {
      timeout: 25_000,
    });
    expect(stdout).toBe('done\n');
  });
});
