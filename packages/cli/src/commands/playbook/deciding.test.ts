import { userInfo } from 'node:os';
import { join } from 'node:path';
import { createAce } from '@ace/core';
import { sqliteStore } from '@ace/sql/sqlite';
import { expect, it, onTestFinished } from 'vitest';
import { cliIn } from '../../../test/playbook-cli.ts';

/** The arguments of the first command that the output suggests. */
const suggested = (output: string, command: string): string[] =>
  new RegExp(`ace (${command} .*--seen \\S+)`).exec(output)?.[1]?.split(' ') ?? [];

it('refuses a suggested approval once the proposal is rejected, until the rejection has been seen', async () => {
  const { ace, cwd } = cliIn();
  const store = sqliteStore(join(cwd, 'ace.db'));
  onTestFinished(() => store.close());
  await createAce({ name: 'default', store, learning: 'external', review: 'all' })
    .playbook()
    .propose({ content: 'Be brief.' });
  const { stdout } = await ace('review');
  const approval = suggested(stdout, 'review --approve');
  await ace(...suggested(stdout, 'review --reject'));
  expect((await ace(...approval)).stderr).toContain(`was rejected by ${userInfo().username}`);
  const blind = await ace(...approval.slice(0, 3));
  expect(blind.code).toBe(1);
  await ace(...suggested(blind.stderr, 'review'), '--content', 'Be short.');
  expect((await ace('history')).stdout).toContain(`approved with edits by ${userInfo().username}`);
});

it("lists a tenant's conflict without being told the tenant", async () => {
  const { ace } = cliIn();
  for (const days of [30, 60]) await ace('add', `Goods may be returned within ${days} days.`, '--scope', 'acme');
  expect((await ace('conflicts')).stdout).toContain('scope acme, --seen');
});

it('settles a conflict once, undoes one revision, and marks a lock that a rollback passes', async () => {
  const { ace } = cliIn();
  for (const days of [30, 60]) await ace('add', `Customers may return goods within ${days} days of delivery.`);
  const { stdout } = await ace('conflicts');
  await ace(...suggested(stdout, 'conflicts'));
  expect((await ace(...suggested(stdout, 'retire'))).stderr).toContain('settled by keeping both');
  await ace('add', 'Never share passwords.', '--locked');
  expect((await ace('undo', '1')).stdout).toContain('general-00001 retired (undid revision 1)');
  expect((await ace('undo', '1')).stderr).toContain('already been undone');
  expect((await ace('rollback', '3', '--seen', '4')).stderr).toContain('nothing was rolled back');
  expect((await ace('rollback', '3', '--seen', '5')).stdout).toContain('general-00003 retired, though it was locked');
});
