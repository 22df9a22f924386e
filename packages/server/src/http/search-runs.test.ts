import { expect, it } from 'vitest';
import { setUp } from '../../test/api.ts';

it("searches and filters a tenant's runs, and no other's", async () => {
  const { ace, call, refusal } = setUp();
  const feedback = { score: 0 };
  await ace.record({ id: 'ours', scope: ['acme', 'billing'], input: 'My kettle leaks.', output: 'No.', feedback });
  await ace.record({ id: 'theirs', scope: ['globex'], input: 'My kettle sings.', output: 'No.', feedback });
  const filters = {
    includeBelow: 'true',
    query: 'kettle',
    maxScore: 0,
    since: '2020-01-01',
    result: 'pending',
  } as const;
  const parts = [
    { text: 'My ', isMatch: false },
    { text: 'kettle', isMatch: true },
    { text: ' leaks.', isMatch: false },
  ];
  expect((await call('listRuns', filters)).runs).toMatchObject([{ id: 'ours', matches: [{ source: 'input', parts }] }]);
  for (const other of [{ query: 'sings' }, { minScore: 0.1, maxScore: 1 }, { until: '2020-01-02' }]) {
    expect((await call('listRuns', { ...filters, ...other })).runs).toEqual([]);
  }
  expect(await refusal('listRuns', filters, { scope: 'globex' })).toBe('403 forbidden');
  // An empty value must not pass for a score of 0.
  for (const input of [{ maxScore: '' }, { since: 'today' }, { minScore: 1, maxScore: 0 }]) {
    expect(await refusal('listRuns', input)).toBe('400 invalid-input');
  }
});
