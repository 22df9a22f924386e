import type { ModelRequest, Store } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { expect, it } from 'vitest';
import { type Api, setUp } from './api.ts';

const lesson = 'Refunds take five days: «größe» 退款.';
const others = ['Parcels leave at noon.', 'Greet customers warmly.', 'Invoices come monthly.'];
const answer = ({ system }: ModelRequest): string =>
  [lesson, ...others].filter((each) => system.includes(each)).join(' ') || 'No idea.';

/** What Studio reads about runs and lessons, after real learning on this store. */
export function testStoredEvidence(create: () => Store): void {
  function start(): Api & { correct(expected: string, scope: string[], userId?: string): Promise<string> } {
    const models = {
      generator: scriptedModel({ trial: answer }),
      judge: scriptedModel({ judge: { verdict: 'wrong' } }),
    };
    const api = setUp({ ...models, store: create(), successSampleRate: 0, deadlineMs: 30_000 });
    async function correct(expected: string, scope: string[], userId?: string): Promise<string> {
      const feedback = { score: 0, comment: expected, expected };
      const { runId } = await api.ace.record({ scope, userId, input: 'When?', output: 'No idea.', feedback });
      await api.ace.flush();
      return runId;
    }
    return { ...api, correct };
  }

  it("follows a user's own lesson from its trial to the playbook, and through the runs on the way", async () => {
    const { ace, call, refusal, correct } = start();
    async function serve(userId: string): Promise<string> {
      const { id } = await call('startRun', { input: 'When is my refund due?', userId });
      await call('endRun', { output: 'Soon.' }, { id });
      return id;
    }
    const reasonsOf = async (id: string): Promise<string[][]> =>
      (await call('listRunLessons', {}, { id })).lessons.map(({ kind, content, reason }) => [kind, content, reason]);

    const early = await serve('ann');
    const runId = await correct(lesson, ['acme'], 'ann');
    const { lessons } = await call('listOwnLessons');
    expect(lessons).toMatchObject([{ support: 1, teachers: [{ userId: 'ann', runId, content: lesson }] }]);
    const { id, seen } = lessons[0] as (typeof lessons)[number];
    const record = { run: { id: runId }, before: 'No idea.', after: lesson, lost: [] };
    const trial = { verdict: 'passed', fixed: [{ id: runId, input: 'When?' }], broken: [], record };
    expect(await call('getProposalEvidence', {}, { id })).toMatchObject({ trial });

    const [hers, his] = [await serve('ann'), await serve('bob')];
    expect(await reasonsOf(early)).toEqual([['proposal', lesson, 'not-yet']]);
    expect(await reasonsOf(hers)).toEqual([['proposal', lesson, 'sent']]);
    expect(await reasonsOf(his)).toEqual([['proposal', lesson, 'other-user']]);

    const shared = (await call('approveProposal', { seen }, { id })).applied[0]?.id as string;
    const later = await serve('bob');
    expect(await call('listOwnLessons')).toEqual({ lessons: [] });
    expect(await refusal('getProposalEvidence', {}, { id })).toBe('404 not-found');
    const effect = { from: 'trial', fixed: 1, broken: 0 };
    expect(await call('getBulletEvidence', {}, { id: shared })).toMatchObject({ effect, trial });
    for (const sent of [hers, later]) expect(await reasonsOf(sent)).toEqual([['lesson', lesson, 'sent']]);

    await ace.playbook(['acme']).try({ remove: shared }, { runs: [runId] });
    expect(await call('getBulletEvidence', {}, { id: shared })).toMatchObject({
      effect: { from: 'removal', fixed: 1 },
      removal: { fixed: [{ id: runId, input: 'When?' }] },
    });

    await ace.playbook(['acme']).apply([{ type: 'retire', id: shared }]);
    expect(await reasonsOf(await serve('bob'))).toEqual([['lesson', lesson, 'retired']]);
    await ace.forget({ userId: 'ann' });
    expect(JSON.stringify(await reasonsOf(later))).not.toContain('Refunds');
    expect(await refusal('getBulletEvidence', {}, { id: shared })).toBe('404 not-found');
  });

  it("pages own lessons through a tenant's scopes, and gives each once", async () => {
    const { call, correct } = start();
    const scopes = [['acme'], ['acme', 'billing'], ['acme', 'Ärger'], ['acme2']];
    for (const scope of scopes) for (const content of others.slice(0, 2)) await correct(content, scope, 'ann');
    for (const query of [{}, { userId: 'ann' }]) {
      const found: string[] = [];
      let after: string | undefined;
      do {
        const { lessons, next } = await call('listOwnLessons', { ...query, after, limit: 2 });
        found.push(...lessons.map(({ scope, teachers }) => `${scope} ${teachers[0]?.content}`));
        after = next;
      } while (after);
      const expected = scopes.slice(0, 3).flatMap((scope) => others.slice(0, 2).map((each) => `${scope} ${each}`));
      expect(found.sort()).toEqual(expected.sort());
    }
  });
}
