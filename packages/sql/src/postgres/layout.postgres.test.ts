import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commit, entry, key, revision, vote } from '../../../core/src/testing/conformance/records.ts';
import { openPostgres, usePostgres } from '../../test/use-postgres.ts';

const server = await usePostgres();

test('on a large playbook, a commit and reading what it changed go by index', async () => {
  const store = openPostgres(server.url, { schema: 'large' });
  await store.commit(key, commit(0));
  const numbers = 'from generate_series(1, 5000) as n';
  await server.query(`
    insert into large.ace_entries select 'support', '', n, 1, '{}' ${numbers};
    insert into large.ace_votes select 'support', '', n, n, '{}' ${numbers};
    insert into large.ace_vectors select 'support', '', n, 'model', '""', '' ${numbers};
    analyze`);

  const sent = vi.spyOn(pg.Client.prototype, 'query');
  const entries = [entry('1', { status: 'retired' })];
  const votes = [vote('1', '1')];
  await store.readVotes(key, { ballots: ['1'] });
  await store.commit(key, commit(1, { entries, revision: revision(1), withdrawnVotes: votes, votes }));
  expect((await store.readPlaybook(key, 1)).entries).toEqual(entries);
  const queries = sent.mock.calls.map(([query]) => query as unknown as pg.QueryConfig);
  sent.mockRestore();

  const client = new pg.Client(server.url);
  await client.connect();
  onTestFinished(() => client.end());
  const steps: string[] = [];
  for (const { text, values } of queries.filter(({ text }) => /ace_(entries|votes|vectors)/.test(text))) {
    const { rows } = await client.query(`explain ${text}`, values);
    steps.push(...rows.map((row) => row['QUERY PLAN']));
  }
  const scans = steps.filter((step) => /Scan .*on ace_(entries|votes|vectors)/.test(step));
  expect(scans).toHaveLength(4);
  expect(scans.filter((step) => !/Index Scan .* rows=1 /.test(step))).toEqual([]);
});
