import { expect, it } from 'vitest';
import { readSyncFile, writeSyncFile } from '../../core/src/formats/index.ts';
import type { Ace } from '../../core/src/index.ts';
import { contentsOf, setUp, teachAs } from '../../core/test/setup.ts';
import { newSchema, openPostgres, usePostgres } from '../../sql/test/use-postgres.ts';

const server = await usePostgres();
const open = (schema: string): Ace => setUp({ store: openPostgres(server.url, { schema }) }).ace;

it('syncs a file once from three processes, keeps drift, and brings back nothing that was forgotten', async () => {
  const [staging, schema] = [open(newSchema()), newSchema()];
  const production = open(schema);
  await staging.playbook().apply([
    { type: 'add', content: 'Ask for the order number.' },
    { type: 'add', content: 'Be brief.' },
    // The database hands keys back in an order of its own.
    { type: 'add', content: 'Close with thanks.', metadata: { zone: 'eu', a: { second: 1, b: 2 } } },
    { type: 'add', content: 'Dial support first.' },
  ]);
  await staging.playbook(['acme']).apply([{ type: 'add', content: 'Invoices go out on Mondays.' }]);
  const text = writeSyncFile(await staging.exportAll());
  await Promise.all([production, open(schema), open(schema)].map((ace) => ace.sync(readSyncFile(text))));
  expect((await open(schema).exportAll()).scopes).toEqual(readSyncFile(text).scopes);
  expect(await open(schema).sync(readSyncFile(text))).toEqual({ scopes: [] });

  const { bullets } = await production.playbook().get();
  const id = bullets.find(({ content }) => content.startsWith('Dial'))?.id ?? '';
  await production.playbook().apply([{ type: 'update', id, content: 'Dial support last.' }]);
  const edited = readSyncFile(text.replace(/ *- id: .*\n *content: Ask .*\n/, '').replace('brief', 'kind'));
  const [root] = (await open(schema).sync(edited)).scopes;
  expect([root?.changes.map(({ type }) => type), root?.drift.length]).toEqual([['change', 'retire'], 1]);
  expect((await open(schema).sync(edited)).scopes.flatMap(({ changes }) => changes)).toEqual([]);
  const left = ['Be kind.', 'Close with thanks.', 'Dial support last.'];
  expect(await contentsOf(open(schema).playbook())).toEqual(left);

  for (const userId of ['ann', 'bob']) await teachAs(production, userId, 'Parcels leave the depot at noon.');
  const learned = await production.exportAll();
  expect(writeSyncFile(learned)).toContain('depot');
  for (const userId of ['ann', 'bob']) await production.forget({ userId });
  await open(schema).sync(learned, { overwrite: 'all' });
  expect(await contentsOf(open(schema).playbook())).toEqual(left);
});
