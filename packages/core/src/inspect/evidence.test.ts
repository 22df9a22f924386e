import { describe, expect, it } from 'vitest';
import { addAll, dumpOf, type Setup, setUp } from '../../test/setup.ts';
import { ask, trial, writing } from '../../test/shop.ts';
import { type Ace, type AceOptions, memoryStore, type Scope } from '../index.ts';
import { evidenceOfBullet, evidenceOfProposal, overviewOf } from './index.ts';

const shop = (options: Partial<AceOptions> = {}, scripts: Parameters<typeof setUp>[1] = {}): Setup =>
  setUp({ successSampleRate: 0, ...options }, { trial, judge: { verdict: 'wrong' }, ...scripts });

const [returns, shipping] = ['How long do I have to return it?', 'What does shipping cost?'];
const [days45, sweeping] = ['We accept a return for 45 days.', 'Always say 45 days.'];
const id = 'general-00001';

const effectIn = async (ace: Ace, scope: Scope = []): Promise<unknown> =>
  (await overviewOf(ace, scope)).bullets[0]?.effect;

describe('a trial', () => {
  it('names its runs, and gives the answers and the wordings that lost for as long as its run is stored', async () => {
    const store = memoryStore();
    const { ace } = shop({ store }, { reflector: writing(sweeping, days45) });
    const other = await ask(ace, shipping, { score: 1 });
    const own = await ask(ace, returns, { comment: 'No, 45 days.' });
    const effect = { from: 'trial', runs: 2, fixed: 1, broken: 0 };
    expect(await evidenceOfBullet(ace, [], id)).toMatchObject({
      effect,
      trial: {
        ...{ verdict: 'passed', fixed: [{ id: own, input: returns }], kept: [{ id: other, input: shipping }] },
        record: {
          ...{ before: 'You have 30 days to return it.', after: days45 },
          lost: [{ content: sweeping, reason: 'it fixes its run, but breaks 1 other run' }],
        },
      },
    });
    await ace.forget({ runId: other });
    await store.expireRuns('test', '9999-01-01T00:00:00.000Z');
    const expired = await evidenceOfBullet(ace, [], id);
    expect(expired).toMatchObject({ effect, trial: { fixed: [{ id: own, input: undefined }], record: undefined } });
  });

  it('stays with a proposal, and goes live with its words alone', async () => {
    for (const content of [undefined, 'Say 45 days.']) {
      const { ace, playbook } = shop({}, { reflector: { key_insight: sweeping } });
      const other = await ask(ace, shipping, { score: 1 });
      await ask(ace, returns, { comment: 'No, 45 days.' });
      const [{ id: proposal = '' } = {}] = await playbook.proposals();
      const { trial } = await evidenceOfProposal(ace, [], proposal);
      expect(trial).toMatchObject({
        verdict: 'failed',
        broken: [{ id: other }],
        record: { after: sweeping, lost: [] },
      });
      const [{ id = '' } = {}] = (await playbook.approve(proposal, { content })).applied;
      expect((await evidenceOfBullet(ace, [], id)).trial).toEqual(content ? undefined : trial);
    }
  });

  it.each([undefined, 'ann'])('of a proposal by %s does not name a run that is forgotten', async (userId) => {
    const store = memoryStore();
    const { ace, playbook } = shop({ store, review: userId ? undefined : 'all' });
    const runId = await ask(ace, shipping, { score: 1 }, { userId });
    await ask(ace, returns, { comment: days45 }, { userId });
    await ace.forget({ runId });
    const [{ id = '' } = {}] = await playbook.proposals();
    expect((await evidenceOfProposal(ace, [], id)).trial).toMatchObject({
      verdict: 'passed',
      kept: [],
      unnamed: { kept: 1 },
    });
    expect(await dumpOf(store)).not.toContain(runId);
  });
});

describe('the try of a removal', () => {
  async function written(): Promise<Setup & { runId: string; dump(): Promise<string> }> {
    const store = memoryStore();
    const setup = shop({ store });
    await addAll(setup.playbook, days45);
    const runId = await ask(setup.ace, returns, { score: 1 });
    await ask(setup.ace, shipping, { score: 1 });
    return { ...setup, runId, dump: () => dumpOf(store) };
  }
  const effect = { from: 'removal', runs: 2, fixed: 1, broken: 0 };

  it("is the lesson's effect until its text changes, and makes no revision", async () => {
    const { ace, playbook, runId } = await written();
    expect(await effectIn(ace)).toBeUndefined();
    await playbook.try({ remove: id });
    expect(await evidenceOfBullet(ace, [], id)).toMatchObject({ effect, removal: { fixed: [{ id: runId }] } });
    expect(await playbook.history()).toHaveLength(1);
    await playbook.apply([{ type: 'update', id, locked: true }]);
    expect(await effectIn(ace)).toEqual(effect);
    expect(JSON.stringify([await playbook.history(), await playbook.export()])).not.toContain(runId);
    await playbook.apply([{ type: 'update', id, content: 'We accept a return for 60 days.' }]);
    expect(await evidenceOfBullet(ace, [], id)).toEqual({});
  });

  it('keeps its counts, and no id of a run that is forgotten', async () => {
    const { ace, playbook, runId, dump } = await written();
    await playbook.try({ remove: id });
    await ace.forget({ runId });
    expect(await dump()).not.toContain(runId);
    expect(await effectIn(ace)).toEqual(effect);
  });

  it("counts for the tenant that ran it, which sees only the counts of the root's", async () => {
    const { ace, playbook } = await written();
    const scope = ['acme'];
    await playbook.try({ remove: id });
    expect(await evidenceOfBullet(ace, scope, id, { within: scope })).toEqual({ effect });

    const runId = await ask(ace, 'May I return a lamp?', { score: 1 }, { scope });
    expect((await ace.playbook(scope).try({ remove: id })).rows).toMatchObject([{ runId }]);
    const effects = await Promise.all([scope, ['globex'], []].map((each) => effectIn(ace, each)));
    expect(effects).toEqual([{ ...effect, runs: 1 }, effect, effect]);
    await playbook.apply([{ type: 'update', id, content: 'We accept a return for 60 days.' }]);
    expect(await effectIn(ace, scope)).toBeUndefined();
  });
});
