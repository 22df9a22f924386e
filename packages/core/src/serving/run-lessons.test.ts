import * as fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { begin, user } from '../../test/calls.ts';
import {
  addAll,
  distinctRules,
  finishedRun,
  setUp,
  teachAs,
  topicEmbedder,
  unreliable,
  useClock,
} from '../../test/setup.ts';
import { type Ace, type AceOptions, type Bullet, memoryStore, type Proposal, type Scope } from '../index.ts';
import { lessonsOfRun } from '../inspect/index.ts';
import { inspect } from '../internals.ts';
import { headingTokens, tokensOf } from '../playbook/render.ts';
import { isWithin } from '../playbook/scope.ts';
import type { RunRecord } from '../runs/types.ts';
import type { RunLesson, RunLessonQuery } from './run-lessons.ts';

async function explain(ace: Ace, id: string, scope: Scope = [], query?: Partial<RunLessonQuery>): Promise<RunLesson[]> {
  const run = (await ace.runs.get(id, { scope })) as RunRecord;
  return lessonsOfRun(ace, run, { query: '', includeOtherScopes: true, within: [], offset: 0, limit: 9999, ...query });
}

const reasonsOf = async (...asked: Parameters<typeof explain>): Promise<Record<string, string>> =>
  Object.fromEntries((await explain(...asked)).map(({ content, reason }) => [content, reason]));

const tick = (): void => void vi.setSystemTime(Date.now() + 10);

async function runAs(ace: Ace, userId: string, scope?: Scope): Promise<string> {
  const run = await ace.startRun({ input: 'A question', userId, scope });
  await run.end({ output: 'An answer' });
  return run.id;
}

describe('in any history', () => {
  const scopes: Scope[] = [[], ['acme'], ['acme', 'billing'], ['globex']];
  const topics = ['refunds', 'parcels', 'invoices'];
  const limits = { maxBullets: 2, maxTokens: 70 };
  const acts = ['add', 'add', 'add', 'copy', 'retire', 'retire', 'supersede', 'restore', 'reword', 'rollback'] as const;
  const step = fc.record({
    act: fc.constantFrom(...acts, 'teach', 'teach', 'approve', 'reject', 'serve', 'serve', 'serve', 'serve'),
    scope: fc.constantFrom(...scopes, [], ['acme']),
    userId: fc.constantFrom('ann', 'bob', undefined),
    topic: fc.constantFrom(...topics, 'refunds'),
    pick: fc.noBias(fc.nat(999)),
  });
  type Step = typeof step extends fc.Arbitrary<infer Value> ? Value : never;

  /** How everything stood at the moment of a run. */
  interface Moment extends Step {
    id: string;
    text: string;
    /** What a process without limits would have sent. */
    relevant: string;
    byScope: Map<Scope, Bullet[]>;
    proposals: Proposal[];
    ownIds: string[];
  }

  async function bulletsIn(ace: Ace, scope: Scope): Promise<Bullet[]> {
    const chain = await inspect(ace).cache.fresh(scope);
    const entries = chain.states.flatMap((state) => [...state.entries.values()].filter((entry) => state.owns(entry)));
    return entries.map((entry) => chain.bullet(entry));
  }
  const bulletsOf = async (ace: Ace): Promise<Map<Scope, Bullet[]>> =>
    new Map(await Promise.all(scopes.map(async (scope) => [scope, await bulletsIn(ace, scope)] as const)));
  const proposalsOf = (ace: Ace, userId?: string): Promise<Proposal[]> =>
    ace.playbook().proposals({ includeBelow: true, includeRejected: true, ...(userId && { userId }) });
  const wordsOf = (proposal: Proposal): string => Object(proposal.operation).content;

  async function act(ace: Ace, { act, scope, userId, topic, pick }: Step, rule: string): Promise<unknown> {
    const playbook = ace.playbook(scope);
    const [bullets, { revision }] = [await bulletsIn(ace, scope), await playbook.get()];
    const [{ id = '' } = {}, other] = [bullets[pick % bullets.length], bullets[(pick + 1) % bullets.length]];
    const content = `${topic}: ${rule}${pick % 4 === 0 ? ' zork'.repeat(40) : ''}`;
    const waiting = (await proposalsOf(ace)).filter(({ status }) => status === 'waiting');
    const proposal = waiting[pick % waiting.length];
    if (act === 'teach') return teachAs(ace, userId, `${topic}: ${rule}`, scope);
    if (act === 'approve') return proposal && ace.playbook(proposal.scope).approve(proposal.id);
    if (act === 'reject') return proposal && ace.playbook(proposal.scope).reject(proposal.id);
    if (act === 'rollback') return revision > 1 && playbook.rollback(revision - 1);
    if (act === 'copy') return other && ace.playbook().apply([{ type: 'add', content: other.content }]);
    if (act === 'reword') return playbook.apply([{ type: 'update', id, content }]);
    if (act === 'supersede') return other && playbook.apply([{ type: 'retire', id, supersededBy: other.id }]);
    if (act === 'retire' || act === 'restore') return playbook.apply([{ type: act, id }]);
    const metadata = pick % 5 === 1 ? { exceptions: [`About ${topic}`] } : {};
    return playbook.apply([{ type: 'add', content, metadata, locked: pick % 13 === 2 }]);
  }

  function isTrue(
    { id, content, scope = [], reason, insteadId }: RunLesson,
    then: Moment,
    isHeldOut: boolean,
  ): boolean {
    const inRun = then.byScope.get(scopes.find((each) => each.join() === then.scope.join()) as Scope) ?? [];
    const bullet = inRun.find((each) => each.id === id);
    const atHome = [...then.byScope].find(([each]) => each.join() === scope.join())?.[1].find((each) => each.id === id);
    const proposal = then.proposals.find((each) => each.id === id);
    const sent = inRun.filter((each) => each.status === 'active' && then.text.includes(each.content));
    const texts = [...new Map(sent.map((each) => [each.content, each])).values()];
    const isLeftOut = bullet?.status === 'active' && !then.text.includes(bullet.content);
    const isRelevant = isLeftOut && then.relevant.includes(bullet.content);
    const instead = inRun.find((each) => each.id === insteadId);
    const tokens = [...texts, ...(bullet ? [bullet] : [])].reduce((sum, each) => sum + tokensOf(each), headingTokens);
    const truths: Partial<Record<RunLesson['reason'], boolean | undefined>> = {
      sent: then.text.includes(`- ${content}`),
      'other-scope': !isWithin(then.scope, scope),
      'held-out': isHeldOut,
      'not-yet': !bullet && !proposal && !then.proposals.some((each) => each.id === origins.get(id)),
      waiting:
        !bullet && then.proposals.some((each) => [id, origins.get(id)].includes(each.id) && each.status === 'waiting'),
      rejected: proposal?.status === 'rejected',
      'other-user': proposal?.isServed && !then.ownIds.includes(id),
      retired: atHome?.status === 'retired' && !atHome.supersededBy,
      replaced: atHome?.status === 'retired' && atHome.supersededBy === insteadId,
      'retired-here': atHome?.status === 'active' && bullet?.status === 'retired',
      repeat: bullet?.status === 'active' && instead?.status === 'active' && instead.content === bullet.content,
      'ranked-low': isRelevant && texts.filter(({ locked }) => !locked).length === limits.maxBullets,
      'token-budget': isRelevant && tokens > limits.maxTokens,
      exception: isLeftOut && !isRelevant && !!bullet.metadata.exceptions,
      'under-floor': isLeftOut && !isRelevant,
    };
    return !!truths[reason];
  }

  /** The proposal that each lesson waited as. */
  const origins = new Map<string, string | undefined>();

  it('every lesson was either sent, or has a reason that was true then', async () => {
    useClock();
    const seen = new Set<string>();
    const history = fc.array(fc.noBias(step), { minLength: 40, maxLength: 40 });
    const property = fc.asyncProperty(history, fc.nat(3), async (steps, mode) => {
      const shared = { store: memoryStore(), refreshMs: 0, trial: false } as const;
      const options: Partial<AceOptions> = { ...(mode > 0 && { select: limits }), ...(mode === 1 && { holdout: 0.3 }) };
      const { ace } = setUp({ ...shared, ...options });
      const wide = setUp({ ...shared, select: { maxBullets: 999 }, learning: 'off', holdout: 0 }).ace;
      const [moments, rules]: [Moment[], string[]] = [[], distinctRules(steps.length)];
      for (const [index, each] of steps.entries()) {
        tick();
        if (each.act !== 'serve') {
          await act(ace, each, rules[index] as string);
          continue;
        }
        const asked = { input: `About ${each.topic}`, scope: each.scope, userId: each.userId };
        const run = await ace.startRun({ ...asked, newId: `run-${index}` });
        await run.end({ output: 'An answer' });
        moments.push({
          ...{ ...each, id: run.id, text: run.playbookText, relevant: (await wide.startRun(asked)).playbookText },
          ...{ byScope: await bulletsOf(ace), proposals: await proposalsOf(ace) },
          ownIds: each.userId ? (await proposalsOf(ace, each.userId)).map(({ id }) => id) : [],
        });
      }

      origins.clear();
      for (const scope of scopes) {
        const changes = (await ace.playbook(scope).history()).flatMap((revision) => revision.changes);
        for (const { before, after, proposalId } of changes) if (!before) origins.set(after.id, proposalId);
      }
      const bulletIds = [...(await bulletsOf(ace)).values()].flat().map(({ id }) => id);
      const proposalIds = (await proposalsOf(ace)).filter(wordsOf).map(({ id }) => id);
      for (const then of moments) {
        const lessons = await explain(ace, then.id, then.scope);
        const isHeldOut = !!(await ace.runs.get(then.id, { scope: then.scope }))?.holdout?.isHeldOut;
        expect(lessons.map(({ id }) => id).sort()).toEqual([...new Set([...bulletIds, ...proposalIds])].sort());
        expect(lessons.filter(({ reason }) => reason === 'sent').map(({ content }) => `- ${content}`)).toEqual(
          then.text.split('\n').filter((line) => line.startsWith('- ')),
        );
        expect(lessons.filter((lesson) => !isTrue(lesson, then, isHeldOut))).toEqual([]);
        for (const { reason } of lessons) seen.add(reason);
      }
    });
    await fc.assert(property, { seed: 18, numRuns: 40, endOnFailure: true });
    expect([...seen].sort()).toEqual(
      [
        ...['sent', 'other-scope', 'held-out', 'not-yet', 'waiting', 'rejected', 'other-user', 'retired', 'replaced'],
        ...['retired-here', 'repeat', 'ranked-low', 'token-budget', 'exception', 'under-floor'],
      ].sort(),
    );
  }, 60_000);
});

const rule = 'Refunds over $500 need a manager.';

it('gives the words that were sent, the user’s own too, after they have changed', async () => {
  const { ace, playbook } = setUp();
  const [id = ''] = await addAll(playbook, rule);
  await teachAs(ace, 'ann', 'Answer in French.');
  const runId = await runAs(ace, 'ann');
  await playbook.apply([{ type: 'update', id, content: 'Refunds need a manager.' }]);
  const [own] = await playbook.proposals({ userId: 'ann' });
  await playbook.approve(own?.id as string, { content: 'Answer in the language of the question.' });
  expect(await explain(ace, runId)).toMatchObject([
    { id, reason: 'sent', content: rule, contentNow: 'Refunds need a manager.' },
    {
      kind: 'lesson',
      reason: 'sent',
      isOwn: true,
      content: 'Answer in French.',
      contentNow: expect.stringContaining('language'),
    },
  ]);
});

it('tells a user’s lesson that was outranked from one that they had not taught yet', async () => {
  useClock();
  const { ace, playbook } = setUp({ minSupport: 3 });
  await teachAs(ace, 'ann', 'Returns are accepted for 90 days.');
  await teachAs(ace, 'bob', 'Answer in French.');
  await addAll(playbook, 'Returns are accepted for 14 days.');
  tick();
  const runId = await runAs(ace, 'ann');
  tick();
  await teachAs(ace, 'ann', 'Answer in French.');
  expect(await reasonsOf(ace, runId)).toEqual({
    'Returns are accepted for 14 days.': 'sent',
    'Returns are accepted for 90 days.': 'outranked',
    'Answer in French.': 'not-own-yet',
  });
});

it('says that the store did not answer, for a cold process and for one with an old copy', async () => {
  useClock();
  const shared = memoryStore();
  const { store, state } = unreliable(shared);
  const [writer, { ace }] = [setUp({ store: shared }), setUp({ store, refreshMs: 0 })];
  const duringOutage = async (): Promise<string> => {
    tick();
    state.mode = 'down';
    const run = await ace.startRun({ input: 'A question', userId: 'ann' });
    state.mode = 'up';
    await run.end({ output: 'An answer' });
    return run.id;
  };
  await addAll(writer.playbook, rule);
  const cold = await duringOutage();
  await finishedRun(ace);
  await addAll(writer.playbook, 'Say sorry once.');
  await teachAs(writer.ace, 'ann', 'Answer in French.');
  const warm = await duringOutage();
  expect(await reasonsOf(ace, cold)).toMatchObject({ [rule]: 'store-late', 'Say sorry once.': 'not-yet' });
  expect(await reasonsOf(ace, warm)).toEqual({
    [rule]: 'sent',
    'Say sorry once.': 'store-late',
    'Answer in French.': 'store-late',
  });
});

it('says that a process had not read a new lesson yet', async () => {
  useClock();
  const store = memoryStore();
  const [writer, { ace }] = [setUp({ store }), setUp({ store, refreshMs: 60_000 })];
  await finishedRun(ace);
  await addAll(writer.playbook, rule);
  tick();
  expect(await reasonsOf(ace, await finishedRun(ace))).toEqual({ [rule]: 'stale' });
});

it('says that a conversation kept its block, in another process too, or had lost it', async () => {
  useClock();
  const store = memoryStore();
  const [{ ace, playbook }, other] = [setUp({ store }), setUp({ store })];
  const goOn = async (ace: Ace, signature: string): Promise<string> => {
    const earlier = { role: 'assistant' as const, parts: ['Hello'], signatures: [signature] };
    const call = await begin(ace, [user('Hi'), earlier, user('And then?')]);
    call.reply({ text: 'That is all.' });
    return call.runId as string;
  };
  await addAll(playbook, rule);
  const first = await begin(ace, [user('Hi')]);
  first.reply({ text: 'Hello', signatures: ['signed'] });
  await ace.flush();
  await addAll(playbook, 'Say sorry once.');
  tick();
  const kept = await goOn(other.ace, 'signed');
  expect(await reasonsOf(other.ace, kept)).toEqual({ [rule]: 'sent', 'Say sorry once.': 'kept-block' });
  expect((await ace.runs.get(kept))?.serving?.keptFrom).toBe(first.runId);
  expect(await reasonsOf(ace, await goOn(ace, 'unknown'))).toEqual({
    [rule]: 'unpinned',
    'Say sorry once.': 'unpinned',
  });
});

it('says that a run was recorded, and that release 0.1.0 did not record why', async () => {
  const store = memoryStore();
  const { ace, playbook } = setUp({ store });
  await addAll(playbook, rule);
  expect(await reasonsOf(ace, (await ace.record({ input: 'Hi', output: 'Hello' })).runId)).toEqual({
    [rule]: 'recorded',
  });
  const { serving, ...old } = (await store.readRun({ name: 'test', scope: [] }, await finishedRun(ace))) as RunRecord;
  await store.writeRun('test', { ...old, version: old.version + 1 });
  await addAll(playbook, 'Say sorry once.');
  expect(await reasonsOf(ace, old.id)).toEqual({ [rule]: 'sent', 'Say sorry once.': 'not-recorded' });
});

it('says that a lesson had been pruned', async () => {
  const { ace, playbook } = setUp({ maxBullets: 3 });
  const rules = distinctRules(4);
  for (const each of rules) await addAll(playbook, each);
  expect(await reasonsOf(ace, await finishedRun(ace), [], { sent: false })).toEqual({ [rules[0] as string]: 'pruned' });
});

it('does not guess once `forget` has erased a block, and keeps no id of what it erased', async () => {
  const store = memoryStore();
  const { ace, playbook } = setUp({ store, select: { maxBullets: 1 }, minSupport: 1 });
  await teachAs(ace, 'ann', 'Parcels go to the depot.');
  await addAll(playbook, 'Invoices come monthly.', 'Parcels and refunds take a week.');
  const erasedId = (await playbook.get()).bullets[0]?.id;
  const [sentIt, passedIt] = [
    await finishedRun(ace, 'Parcels at the depot'),
    await finishedRun(ace, 'Parcels, refunds'),
  ];
  await ace.forget({ userId: 'ann' });
  expect(await reasonsOf(ace, sentIt)).toEqual({
    'Invoices come monthly.': 'erased',
    'Parcels and refunds take a week.': 'ranked-low',
  });
  expect(JSON.stringify(await ace.runs.get(passedIt))).not.toContain(erasedId);
});

it('records little for a large playbook, and gives the nearest misses first', async () => {
  const { ace, playbook } = setUp({ select: { maxBullets: 2 }, maxBullets: 1000, maxPlaybookTokens: 99_000 });
  await addAll(playbook, ...distinctRules(300).map((each) => `Parcels: ${each}`));
  const runId = await finishedRun(ace, 'Parcels');
  expect(JSON.stringify((await ace.runs.get(runId))?.serving).length).toBeLessThan(1200);
  const lessons = await explain(ace, runId, [], { sent: false, offset: 18, limit: 3 });
  expect(lessons.map(({ reason, rank }) => rank ?? reason)).toEqual([21, 22, 'not-near']);
});

it('records that words alone decided when the embedder failed', async () => {
  const embedder = topicEmbedder('parcel');
  const { ace, playbook } = setUp({ select: { maxBullets: 1 }, embedder });
  await addAll(playbook, 'Parcels go to the depot.');
  const byMeaning = await finishedRun(ace, 'My parcel');
  embedder.embed = () => Promise.reject(new Error('down'));
  const runs = await Promise.all([byMeaning, await finishedRun(ace, 'A lost parcel')].map((id) => ace.runs.get(id)));
  expect(runs.map((run) => run?.serving?.selection?.isByWords)).toEqual([undefined, true]);
});
