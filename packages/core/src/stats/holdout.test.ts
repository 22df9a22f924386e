import { describe, expect, it, vi } from 'vitest';
import { ask, begin, user } from '../../test/calls.ts';
import { addAll, contentsOf, dumpOf, setUp, unreliable, useClock } from '../../test/setup.ts';
import { seeded, times, visit } from '../../test/traffic.ts';
import { type Ace, memoryStore, type RunRecord, type Store } from '../index.ts';
import { lessonsOfRun } from '../inspect/index.ts';
import { scriptedModel } from '../testing/index.ts';
import { dayMs } from '../timers.ts';
import { assignArm } from './holdout.ts';

const quiet = { prompts: 'compact', refreshMs: 0, deadlineMs: 30_000 } as const;

async function conversationIn(isHeldOut: boolean): Promise<string> {
  for (let index = 0; ; index += 1) {
    const conversationId = `conversation-${index}`;
    if ((await assignArm(0.5, { id: '', conversationId }))?.isHeldOut === isHeldOut) return conversationId;
  }
}

const blockOf = async (ace: Ace, options: object): Promise<string> =>
  (await ace.startRun({ input: 'A question', ...options })).playbookText;

describe('the holdout', () => {
  it.each(['conversationId', 'userId', 'id'])('takes its share by %s, alike in every process and scope', async (by) => {
    const store = memoryStore();
    const [first, second] = [setUp({ store, holdout: 0.2, ...quiet }), setUp({ store, holdout: 0.2, ...quiet })];
    await addAll(first.playbook, 'Be brief.');
    const blocks = await times(500, (index) => blockOf(first.ace, { [by]: `n${index}` }));
    expect(await times(500, (index) => blockOf(second.ace, { [by]: `n${index}`, scope: ['helper'] }))).toEqual(blocks);
    expect(blocks.filter((block) => block === '').length).toBeGreaterThan(75);
    expect(blocks.filter((block) => block === '').length).toBeLessThan(125);
  });

  it('keeps a resumed or pinned run in its arm, in another process and without its ids', async () => {
    const store = memoryStore();
    const { ace, playbook } = setUp({ store, holdout: 0.5, ...quiet });
    await addAll(playbook, 'Be brief.');
    const first = await begin(ace, [user('Q')], { options: { conversationId: await conversationIn(true) } });
    first.reply({ text: 'A', signatures: ['signed'] });
    const id = String(first.runId);
    await ace.feedback(id, { score: 1 });
    const other = setUp({ store, holdout: 0.5, ...quiet }).ace;
    expect(await blockOf(other, { id, conversationId: await conversationIn(false) })).toBe('');
    const replayed = [user('Q'), { role: 'assistant' as const, parts: ['A'], signatures: ['signed'] }, user('Next')];
    const pinned = await ask(other, replayed, 'B', { options: { conversationId: await conversationIn(false) } });
    await other.feedback(pinned.runId, { score: 0 });
    await other.flush();
    expect((await ace.stats()).holdout).toMatchObject({
      withPlaybook: { count: 0 },
      heldOut: { count: 1, meanScore: 0.5 },
    });
  });

  it.each([{}, { select: { maxBullets: 1 } }])(
    'sends a held-out run the locked lessons alone, under %j',
    async (options) => {
      const { ace, playbook } = setUp({ holdout: 0.5, deadlineMs: 30_000, ...options });
      const [scope, limit, tenants] = [['acme'], 'Never quote a refund over $500.', 'Answer in French.'];
      await playbook.apply([{ type: 'add', content: limit, locked: true }]);
      await ace.playbook(scope).apply([{ type: 'add', content: tenants, locked: true }]);
      await addAll(playbook, 'Repeat the question.');
      const taught = await ace.startRun({
        input: 'A question',
        scope,
        userId: 'ann',
        conversationId: await conversationIn(false),
      });
      await taught.end({ output: 'An answer' });
      await ace.feedback(taught.id, { score: 0, comment: 'Be brief.', scope });
      await ace.flush();
      expect(await blockOf(ace, { scope, userId: 'ann', conversationId: await conversationIn(false) })).toContain(
        'Be brief.',
      );

      const run = await ace.startRun({
        input: 'A question',
        scope,
        userId: 'ann',
        conversationId: await conversationIn(true),
      });
      await run.end({ output: 'An answer' });
      expect(run.playbookText.match(/(?<=^- ).*/gm)).toEqual([limit, tenants]);
      const stored = (await ace.runs.get(run.id, { scope })) as RunRecord;
      expect(stored.revision).toBeUndefined();
      await playbook.apply([{ type: 'add', content: 'Quote prices in euros.', locked: true }]);
      const lessons = await lessonsOfRun(ace, stored, {
        query: '',
        includeOtherScopes: false,
        within: [],
        offset: 0,
        limit: 9,
      });
      expect(Object.fromEntries(lessons.map(({ content, reason }) => [content, reason]))).toEqual({
        [limit]: 'sent',
        [tenants]: 'sent',
        'Repeat the question.': 'held-out',
        'Be brief.': 'held-out',
        'Quote prices in euros.': 'not-yet',
      });
    },
  );

  it('learns nothing from a held-out run, and has the judge score one with a tool error', async () => {
    const judge = scriptedModel({ judge: { score: 0.25 } });
    const { ace, playbook, model } = setUp({ holdout: 0.5, judge });
    const run = await ace.startRun({ input: 'A question', conversationId: await conversationIn(true) });
    run.record({ type: 'tool', name: 'refund', error: 'No such order' });
    await run.end({ output: 'An answer' });
    await ace.feedback(run.id, { comment: 'Look the order up first.' });
    expect((await ace.flush()).skipped).toEqual([run.id]);
    expect([model.requests, await contentsOf(playbook)]).toEqual([[], []]);
    const { holdout, days } = await ace.stats({ days: 1 });
    expect(holdout?.heldOut).toEqual({ count: 1, meanScore: 0.25 });
    expect(days[0]).toMatchObject({ scoredRuns: 0, usage: { judge: { calls: 1 } } });
  });

  it('finds a real lift, with the truth inside its interval', async () => {
    const { ace, playbook } = setUp({ holdout: 0.3, ...quiet });
    await addAll(playbook, 'Be brief.');
    const draws = Array.from({ length: 400 }, seeded(1));
    await times(400, (index) =>
      visit(ace, { conversationId: `c${index}` }, (block) => Number((draws[index] as number) < (block ? 0.8 : 0.4))),
    );
    await ace.flush();
    const { verdict, interval = [0, 0], withPlaybook, heldOut } = (await ace.stats()).holdout ?? {};
    expect([verdict, interval[0] < 0.4, interval[1] > 0.4]).toEqual(['better', true, true]);
    expect((withPlaybook?.count ?? 0) + (heldOut?.count ?? 0)).toBe(400);
  });

  it('counts a conversation once across scopes, replaces a score, and leaves recorded runs out', async () => {
    const { ace } = setUp({ holdout: 0.5, ...quiet });
    const conversationId = await conversationIn(false);
    const id = await visit(ace, { conversationId, scope: ['acme', 'sales'] }, 0);
    await visit(ace, { conversationId, scope: ['acme', 'billing'] }, 0.5);
    await ace.learn([{ input: 'Q', output: 'A', feedback: { score: 0 } }]);
    await ace.flush();
    await ace.feedback(id, { score: 1, scope: ['acme', 'sales'] });
    await ace.flush();
    const armIn = async (...scope: string[]): Promise<unknown> => (await ace.stats({ scope })).holdout?.withPlaybook;
    expect(await armIn()).toEqual({ count: 1, meanScore: 0.75 });
    expect(await armIn('acme', 'sales')).toEqual({ count: 1, meanScore: 1 });
    expect(await armIn('other')).toEqual({ count: 0, meanScore: undefined });
  });

  it('is kept by a worker that lacks the option', async () => {
    const store = memoryStore();
    const [{ ace }, worker] = [setUp({ store, holdout: 0.5 }), setUp({ store })];
    const id = await visit(ace, { conversationId: await conversationIn(true) }, 0);
    expect([(await worker.ace.flush()).skipped, worker.model.requests]).toEqual([[id], []]);
    expect((await ace.stats()).holdout?.heldOut).toEqual({ count: 1, meanScore: 0 });
  });

  it('keeps a run that the store left without a block in its arm', async () => {
    const { store, state } = unreliable(memoryStore());
    const { ace } = setUp({ store, holdout: 0.5, ...quiet });
    state.mode = 'down';
    const run = await ace.startRun({ input: 'A question', conversationId: await conversationIn(false) });
    state.mode = 'up';
    await run.end({ output: 'An answer' });
    const stored = await ace.runs.get(run.id);
    expect([stored?.holdout?.isHeldOut, stored?.revision]).toEqual([false, undefined]);
  });

  it('counts each score once while several processes race, and lose writes or their answers', async () => {
    useClock();
    const base = memoryStore();
    const random = seeded(2);
    const store: Store = {
      ...base,
      async writeRun(name, run, documents) {
        const luck = documents ? random() : 1;
        if (luck < 0.1) throw new Error('died before the write');
        const isWritten = await base.writeRun(name, run, documents);
        if (luck < 0.2) throw new Error('died after the write');
        return isWritten;
      },
    };
    const [app, ...others] = [0, 1, 2].map(() => setUp({ store, holdout: 0.5, ...quiet }).ace) as [Ace, ...Ace[]];
    await times(60, (index) => visit(app, { conversationId: `c${index % 30}` }, Number(index < 30)));
    while ((await app.stats()).runs.pending > 0) await Promise.all([app, ...others].map((ace) => ace.flush()));
    const { holdout } = await app.stats();
    expect((holdout?.withPlaybook.count ?? 0) + (holdout?.heldOut.count ?? 0)).toBe(30);
    expect(holdout).toMatchObject({ withPlaybook: { meanScore: 0.5 }, heldOut: { meanScore: 0.5 } });
  });

  it('outlives its runs and their ids, and starts afresh with another share', async () => {
    useClock();
    const store = memoryStore();
    const { ace } = setUp({ store, holdout: 0.5, ...quiet });
    await visit(ace, { conversationId: await conversationIn(true), userId: 'user-17' }, 1);
    await ace.flush();
    expect(await store.listDocuments('test', { kind: 'unit', limit: 9 })).toHaveLength(1);
    vi.setSystemTime(Date.now() + 31 * dayMs);
    await ace.flush();
    expect(await store.listDocuments('test', { kind: 'unit', limit: 9 })).toEqual([]);
    expect(await dumpOf(store)).not.toMatch(/user-17|conversation-/);
    expect((await ace.stats()).holdout?.heldOut.count).toBe(1);
    expect((await setUp({ store, holdout: 0.4 }).ace.stats()).holdout?.heldOut.count).toBe(0);
    expect(await setUp({ store, holdout: 0 }).ace.stats()).not.toHaveProperty('holdout');
  });
});
