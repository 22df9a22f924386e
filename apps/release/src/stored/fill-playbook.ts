import assert from 'node:assert/strict';
import type { Ace, Operation, Playbook } from '@ace/core';
import { team, tenant } from './shop.ts';

async function apply(playbook: Playbook, ...operations: Operation[]): Promise<string[]> {
  const { applied, rejected } = await playbook.apply(operations);
  assert.deepEqual(rejected, []);
  return applied.map(({ id }) => id);
}

/** What people do to a playbook. Gives the id of a bullet that runs can vote on. */
export async function fillPlaybook(ace: Ace): Promise<string> {
  const root = ace.playbook();
  const [greeting = '', coupons = '', stock = '', shelves = ''] = await apply(
    root,
    { type: 'add', section: 'tone', content: 'Greet in the customer’s language: "Grüß Gott", 你好 👋.', locked: true },
    { type: 'add', section: 'offers', content: 'Coupons can be stacked.', metadata: { tags: ['sale'], weight: 1.5 } },
    { type: 'add', content: 'Check the stock first.', errorPattern: 'Sold out.', contexts: ['orders'] },
    { type: 'add', content: 'Ask the warehouse about empty shelves.' },
  );
  await apply(root, { type: 'combine', ids: [stock, shelves], content: 'Check the stock with the warehouse.' });
  await apply(root, { type: 'vote', id: coupons, vote: 'harmful', voter: 'audit', note: 'It lost money.' });
  await apply(root, { type: 'retire', id: coupons, reason: 'The sale is over.' });

  const { revision } = await root.get();
  await apply(root, { type: 'update', id: stock, content: 'Promise any stock.' });
  await root.rollback(revision);

  const returns = { section: 'returns', content: 'Returns are accepted for 30 days.', helpful: 3, harmful: 1 };
  await root.import({ formatVersion: 1, bullets: [returns] });
  await apply(root, { type: 'add', section: 'returns', content: 'Returns are accepted for 60 days.' });
  await root.vote({ id: greeting, vote: 'helpful', voter: 'agent', task: 'A greeting', userId: 'user-9' });

  await apply(ace.playbook(tenant), { type: 'vote', id: stock, vote: 'harmful', voter: 'audit' });
  const [gifts = ''] = await apply(
    ace.playbook(team),
    { type: 'add', section: 'offers', content: 'Gift wrap is free.' },
    { type: 'add', section: 'offers', content: 'A voucher lasts a year.' },
  );
  await ace.playbook(team).promote(gifts, tenant);
  return stock;
}
