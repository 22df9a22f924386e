import { expect, it } from 'vitest';
import { keys, requestFor, setUp } from '../../test/api.ts';
import { createHandler } from '../index.ts';
import { createStudioHandler } from '../studio/create-studio-handler.ts';

const returns = [30, 60].map((days) => ({
  type: 'add' as const,
  content: `Customers may return goods within ${days} days of delivery.`,
}));

it('lets one of two requests that are sent at once win', async () => {
  const { ace, handler, call } = setUp({ review: 'all' });
  await call('applyDelta', { operations: returns });
  await ace.playbook(['acme']).propose({ content: 'Be brief.' });
  const [proposal] = (await call('listProposals')).proposals;
  const [conflict] = (await call('listConflicts')).conflicts;
  const statusesOf = async (...requests: Request[]): Promise<number[]> =>
    (await Promise.all(requests.map(handler))).map(({ status }) => status).sort();

  const retire = (id = ''): Request =>
    requestFor('applyDelta', { operations: [{ type: 'retire', id }], seen: conflict?.seen });
  expect(await statusesOf(retire(conflict?.older.id), retire(conflict?.newer.id))).toEqual([200, 409]);
  const rollbacks = [{ seen: 2 }, { expectedRevision: 2 }].map((seen) =>
    requestFor('rollback', { revision: 1, ...seen }),
  );
  expect(await statusesOf(...rollbacks)).toEqual([200, 409]);
  const undo = (): Request => requestFor('undoRevision', { revision: 3 });
  expect(await statusesOf(undo(), undo())).toEqual([200, 409]);
  const decisions = (['rejectProposal', 'approveProposal'] as const).map((name) =>
    requestFor(name, { seen: proposal?.seen }, { id: proposal?.id }),
  );
  expect(await statusesOf(...decisions)).toEqual([200, 409]);
});

it("changes the ETag of the conflicts below with a tenant's, and shows a tenant only its own", async () => {
  const { handler, call } = setUp();
  const poll = (etag = ''): Promise<Response> =>
    handler(requestFor('listConflicts', { includeBelow: true }, { as: 'root', headers: { 'if-none-match': etag } }));
  const etag = (await poll()).headers.get('etag') ?? '';
  expect((await poll(etag)).status).toBe(304);
  await call('applyDelta', { operations: returns });
  expect(await (await poll(etag)).json()).toMatchObject({ conflicts: [{ scope: ['acme'] }] });
  expect(await call('listConflicts', { includeBelow: 'true' }, { as: 'rival' })).toEqual({ conflicts: [] });
});

it('names who decided, as far as the key or the app knows', async () => {
  const { ace, handler } = setUp();
  const handlers = [
    handler,
    createHandler({ ace, keys: [{ ...keys.admin, name: 'Support desk' }] }),
    createStudioHandler({ ace, isStaff: () => ({ role: 'admin', scope: ['acme'], name: 'Ann' }) }),
    createStudioHandler({ ace, isStaff: () => ({ role: 'admin', scope: ['acme'], userId: 'staff-7' }) }),
    createStudioHandler({ ace, isStaff: () => true }),
  ];
  for (const [index, each] of handlers.entries()) {
    await each(
      requestFor('applyDelta', { operations: [{ type: 'add', content: `Rule ${index}.` }] }, { scope: 'acme' }),
    );
  }
  const names = (await ace.playbook(['acme']).history()).map(({ by }) => by);
  expect(names).toEqual([expect.stringMatching(/^key [0-9a-f]{8}$/), 'Support desk', 'Ann', 'staff-7', undefined]);
});
