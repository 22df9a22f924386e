import { expect, it, vi } from 'vitest';
import { addAll, distinctRules, setUp, vote } from '../../test/setup.ts';
import { memoryStore } from '../store/memory-store.ts';
import { storyOf } from './bullet-story.ts';

it('gives an inherited bullet the status and votes that the asking scope sees', async () => {
  const { ace, playbook } = setUp();
  const [id = ''] = await addAll(playbook, 'Be brief.');
  await vote(playbook, id, 'helpful');
  await vote(ace.playbook(['acme']), id, 'harmful');
  await ace.playbook(['acme']).apply([{ type: 'retire', id }]);

  expect(await storyOf(ace, ['acme', 'billing'], id)).toMatchObject({
    bullet: { scope: [], status: 'retired', helpful: 1, harmful: 1 },
    changes: [
      { scope: [], type: 'add' },
      { scope: ['acme'], type: 'retire' },
    ],
    votes: [{ scope: [] }, { scope: ['acme'] }],
  });
  expect((await storyOf(ace, [], id)).bullet).toMatchObject({ status: 'active', helpful: 1, harmful: 0 });
});

it('names no run for a vote that was cast without one', async () => {
  const { ace, playbook } = setUp();
  const [id = ''] = await addAll(playbook, 'Be brief.');
  await playbook.apply([{ type: 'vote', id, vote: 'helpful', runId: 'voter-registration' }]);
  for (const userId of ['ann', undefined]) await playbook.vote({ id, vote: 'helpful', userId });
  const { votes } = await storyOf(ace, [], id);
  expect([votes.length, votes.flatMap(({ runId }) => runId ?? [])]).toEqual([3, ['voter-registration']]);
});

it('tells a proposed lesson from a run that is not stored, and lets its id be forgotten', async () => {
  const { ace, playbook } = setUp();
  const id = (await playbook.propose({ content: 'Be brief.', runId: 'expired' })).applied[0]?.id ?? '';
  const { sources } = await storyOf(ace, [], id);
  expect(sources).toEqual([
    { type: 'run', runId: 'expired', run: null },
    { type: 'proposed', runId: expect.stringMatching(/^proposed:/), run: null },
  ]);
  expect(await ace.forget({ runId: sources[1]?.runId ?? '' })).toMatchObject({ bullets: 1 });
});

it('finds each change, and reads none of the history after the last one or long before the first', async () => {
  const store = memoryStore();
  const { ace, playbook } = setUp({ store });
  const ids: string[] = [];
  for (const rule of distinctRules(40)) ids.push(...(await addAll(playbook, rule)));
  const [old = '', recent = ''] = [ids[1], ids[30]];
  for (const type of ['retire', 'restore'] as const) await playbook.apply([{ type, id: old }]);
  expect((await storyOf(ace, [], old)).changes.map(({ revision }) => revision)).toEqual([2, 41, 42]);

  const readHistory = vi.spyOn(store, 'readHistory');
  expect((await storyOf(ace, ['acme'], recent)).changes).toMatchObject([{ revision: 31 }]);
  expect((await Promise.all(readHistory.mock.results.map(({ value }) => value))).flat()).toHaveLength(1);
});
