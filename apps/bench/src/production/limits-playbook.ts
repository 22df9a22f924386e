import { deepEqual, equal, match, ok } from 'node:assert/strict';
import type { Ace, Operation } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { type Cases, refused, times } from './limits-case.ts';

const add = (content: string): Operation => ({ type: 'add', content });

async function addOne(ace: Ace, content = 'Greet the customer.'): Promise<string> {
  return (await ace.playbook().apply([add(content)])).applied[0]?.id ?? '';
}

/** The reason must state the limit. */
async function rejected(ace: Ace, limit: number, ...operations: Operation[]): Promise<void> {
  const result = await ace.playbook().apply(operations);
  equal(result.rejected.length, operations.length, 'it was not rejected');
  for (const { reason } of result.rejected) match(reason.replaceAll(',', ''), new RegExp(`\\b${limit}\\b`));
}

/** Teaches them in one reply of the Curator, as runs. */
function teach(open: (options: object) => Ace, contents: string[], runs = 1): ReturnType<Ace['learn']> {
  const model = scriptedModel({ reflector: { key_insight: 'A rule.' }, curator: { operations: contents.map(add) } });
  const run = { input: 'Hello', output: 'No.', feedback: { score: 0, comment: 'Wrong.' } };
  return open({ model, batchSize: runs }).learn(times(runs, () => run));
}

/** What is left of them, and how many `rejected` events told of the others. */
async function proposeAll(ace: Ace, userId: string, contents: string[]): Promise<{ kept: string[]; dropped: number }> {
  let dropped = 0;
  ace.on('rejected', () => (dropped += 1));
  for (const content of contents) await ace.playbook().propose({ content, userId });
  const kept = (await ace.playbook().proposals({ userId })).map(({ operation }) => Object(operation).content);
  return { kept, dropped };
}

export const playbookCases: Cases = {
  "A lesson's content, or its metadata as JSON": ({ ace, huge }) =>
    rejected(ace, 8000, add(huge), { type: 'add', content: 'Greet.', metadata: { huge } }),
  'A section': ({ ace, huge }) => rejected(ace, 100, { type: 'add', content: 'Greet.', section: huge }),
  'Operations in one `apply`': ({ ace, many }) => refused(() => ace.playbook().apply(many(add('Greet.')))),
  'Lessons in one `combine` or `keep`': ({ ace, many }) =>
    rejected(ace, 100, { type: 'keep', ids: many('a') }, { type: 'combine', ids: many('a'), content: 'Greet.' }),
  async "A vote's task or note, a reason to retire, an error pattern or a correct approach"({ ace, huge }) {
    const id = await addOne(ace);
    await rejected(ace, 2000, { type: 'vote', id, vote: 'helpful', note: huge }, { type: 'retire', id, reason: huge });
    await rejected(ace, 2000, { type: 'vote', id, vote: 'helpful', task: huge });
    await rejected(
      ace,
      2000,
      { type: 'add', content: 'A.', errorPattern: huge },
      { type: 'add', content: 'B.', correctApproach: huge },
    );
  },
  async "A lesson's `contexts`"({ ace, huge, many }) {
    await rejected(ace, 300, { type: 'add', content: 'Greet.', contexts: [huge] });
    await rejected(ace, 20, { type: 'add', content: 'Greet.', contexts: many('refunds') });
  },
  async '`offset` of `runs.list`, `days` of `stats`'({ ace }) {
    await refused(() => ace.runs.list({ offset: 10_001 }));
    await refused(() => ace.stats({ days: 367 }));
  },
  async "A scope's active lessons"({ ace, open }) {
    await ace.playbook().apply(times(100, (index) => ({ type: 'add', content: `rule${index}`, byPerson: false })));
    const small = open({ maxBullets: 10 });
    const file = await ace.playbook().export();
    await refused(() => open({ name: 'empty', maxBullets: 10 }).playbook().import(file));
    ok((await small.playbook().refine()).changes.length >= 90, 'pruning left no revision');
    ok((await small.playbook().get()).bullets.length <= 10, 'it was not pruned');
    await refused(() => small.playbook().rollback(1));

    const written = open({ name: 'written', maxBullets: 10 }).playbook();
    await written.apply(times(10, (index) => add(`rule${index}`)));
    equal((await written.apply([add('Greet.')])).rejected.length, 1, "an add past a person's work was not rejected");
    equal((await written.get()).bullets.length, 10);
  },
  async "A lesson's `sources`, a proposal's `runIds`"({ ace, open }) {
    const { proposed } = await teach(open, ['Greet.', 'Send people to https://example.com/pay.'], 52);
    equal((await ace.playbook().get()).bullets[0]?.sources.length, 50);
    equal(proposed[0]?.runIds.length, 50);
  },
  async 'Conflicts of one new lesson'({ ace }) {
    await ace.playbook().apply(times(9, (days) => add(`Goods may be returned within ${days} days.`)));
    const id = await addOne(ace, 'Goods may be returned within 30 days.');
    equal((await ace.playbook().conflicts()).filter(({ newer }) => newer.id === id).length, 3);
  },
  async 'Waiting proposals in one scope'({ ace, open }) {
    const reasons: string[] = [];
    for (let round = 0; round < 21; round += 1) {
      const links = times(10, (index) => `See https://example.com/${round}/${index} first.`);
      reasons.push(...(await teach(open, links)).rejected.map(({ reason }) => reason));
    }
    equal((await ace.playbook().proposals()).length, 200);
    equal(reasons.filter((reason) => reason.includes('queue is full')).length, 10);
  },
  async "One user's own lessons in a scope"({ ace }) {
    const short = times(30, (index) => `rule${index}`);
    deepEqual(await proposeAll(ace, 'ann', short), { kept: short.slice(10), dropped: 10 });
    // Each is over 120 tokens, and under 150.
    const long = times(5, (index) =>
      times(130, (word) => `${'vwxyz'[index]}${'abcdefghijklm'[word % 13]}${'aeioulmnrs'[word % 10]}ing`).join(' '),
    );
    deepEqual(await proposeAll(ace, 'bob', long), { kept: long.slice(1), dropped: 1 });
    equal((await ace.playbook().proposals({ isServed: true })).length, 24);
  },
  async "One user's other proposals in a scope"({ ace }) {
    const links = times(30, (index) => `See https://example.com/${index} first.`);
    deepEqual(await proposeAll(ace, 'ann', links), { kept: links.slice(10), dropped: 10 });
    equal((await ace.playbook().proposals({ isServed: false })).length, 20);
  },
  async 'Rejected proposals in one scope'({ ace, open }) {
    for (let round = 0; round < 21; round += 1) {
      const links = times(round < 20 ? 10 : 1, (index) => `See https://example.com/${round}/${index} first.`);
      for (const { id } of (await teach(open, links)).proposed) await ace.playbook().reject(id);
    }
    equal((await ace.playbook().proposals({ includeRejected: true })).length, 200);
  },
  async '`minSupport`, `reflectionRounds`'({ open }) {
    await refused(() => open({ minSupport: 1001 }));
    await refused(() => open({ reflectionRounds: 11 }));
  },
  async 'A scope'({ ace, many }) {
    await refused(() => ace.playbook(many('acme')).get());
    await refused(() => ace.playbook(times(3, () => 'a'.repeat(200))).get());
  },
  async 'A query for `search` or `select`'({ ace, open, huge }) {
    await ace.playbook().apply([add('Refunds need a receipt.'), add('Parcels leave at noon.'), add('Greet.')]);
    const query = `${huge} parcels`;
    match((await ace.playbook().search(query))[0]?.content ?? '', /^Parcels/);
    match((await open({ select: { maxBullets: 1 } }).startRun({ input: query })).playbookText, /Parcels/);
  },
};
