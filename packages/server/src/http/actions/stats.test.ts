import { createAce, memoryStore } from '@ace/core';
import { expect, it } from 'vitest';
import { requestFor, setUp } from '../../../test/api.ts';
import { createHandler } from '../create-handler.ts';
import type { Access } from '../keys.ts';

const lesson = { type: 'add', content: 'Be brief.' } as const;

it("tells the store's other names only to the root's admin who has the whole store", async () => {
  const store = memoryStore();
  await createAce({ name: 'sales', store, learning: 'external' }).playbook().apply([lesson]);
  const { ace } = setUp({ store });
  async function namesFor(access: Omit<Access, 'role'>): Promise<string[]> {
    const handler = createHandler({ ace, anonymous: { role: 'admin', ...access } });
    const response = await handler(requestFor('getElsewhere', {}, { as: null }));
    return Object(await response.json()).otherNames;
  }
  expect(await namesFor({ scope: [], wholeStore: true })).toEqual(['sales']);
  expect(await namesFor({ scope: [] })).toEqual([]);
  expect(await namesFor({ scope: ['acme'], wholeStore: true })).toEqual([]);
});

it("gives the policy, but a tenant's key not the budget that all share", async () => {
  const { ace, call } = setUp({ store: memoryStore(), dailyTokenBudget: 123_456, review: 'all' });
  await ace.playbook().apply([lesson]);
  expect((await call('getPolicy', {}, { as: 'root' })).stored).toMatchObject({ dailyTokenBudget: 123_456 });
  const theirs = await call('getPolicy');
  expect(theirs.stored.review).toBe('all');
  expect(JSON.stringify(theirs)).not.toMatch(/dailyTokenBudget/);
});

it("pages the scopes within the key's", async () => {
  const { ace, call } = setUp();
  for (const scope of [['acme', 'a'], ['acme', 'b'], ['acme-2']]) await ace.playbook(scope).apply([lesson]);
  expect(await call('listScopes', { limit: 2 })).toMatchObject({ total: 3, next: 2 });
  expect(await call('listScopes', { limit: 2, offset: 2 })).toEqual({
    scopes: [{ scope: ['acme', 'b'], lessons: 1, proposals: 0, conflicts: 0, runs: 0 }],
    total: 3,
  });
});
