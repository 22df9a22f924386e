import { createAce } from '@ace/core';
import { expect, test } from 'vitest';
import { checkScope, gatherEvidence } from './chaos-check.ts';
import { greeting, unreliableModel } from './chaos-model.ts';

async function setUp() {
  const model = unreliableModel(
    () => 0.5,
    () => {},
  );
  const ace = createAce({ name: 'chaos', model, learning: 'external' });
  await ace.playbook().apply([{ type: 'add', content: greeting }]);
  async function teach(id: string, comment = 'No.'): Promise<void> {
    await (await ace.startRun({ id, input: `About ${id}` })).end({ output: 'Hello.' });
    await ace.feedback(id, { score: 0, comment });
    await ace.flush();
  }
  await teach('case1');
  await teach('case2');
  return { teach, gather: () => gatherEvidence(ace, []) };
}

const ids = ['case1', 'case2'];

test('passes runs that were learned once or are listed as failed', async () => {
  const evidence = await (await setUp()).gather();
  expect(checkScope(ids, evidence)).toEqual([]);
  expect(checkScope([...ids, 'case3'], { ...evidence, failedIds: ['case3'] })).toEqual([]);
});

test('finds a lost run, and one that is both failed and learned', async () => {
  const evidence = await (await setUp()).gather();
  expect(checkScope([...ids, 'case3'], evidence)).toContain('case3 is lost (revisions: 0, bullets: 0, votes: 0).');
  expect(checkScope(ids, { ...evidence, failedIds: ['case2'] })[0]).toMatch(/^case2 is both failed and learned/);
});

test('finds a run that was learned twice', async () => {
  const { teach, gather } = await setUp();
  await teach('case2', 'New feedback reopens it.');
  expect(checkScope(ids, await gather())).toContain('case2 is doubled (revisions: 2, bullets: 2, votes: 1).');
});

test('finds a vote that counts twice, and a history that does not replay', async () => {
  const evidence = await (await setUp()).gather();
  const bullets = evidence.bullets.map((bullet) => ({ ...bullet, helpful: bullet.helpful + 1, section: 'Moved' }));
  expect(checkScope(ids, { ...evidence, bullets })).toEqual([
    'The greeting counts 3 votes for 2 learned runs.',
    'The history replays to another playbook.',
  ]);
});
