import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { cliIn, longList } from '../../../test/playbook-cli.ts';

const edit = (path: string, change: (text: string) => string): void =>
  writeFileSync(path, change(readFileSync(path, 'utf8')));

describe('ace import --sync', () => {
  it.each([
    ['the same store', []],
    ['production', ['--store', 'production.db']],
  ])('retires a deleted lesson, changes an edited one and keeps a mend, in %s', async (_, target) => {
    const { ace, json, cwd } = cliIn({ 'start.md': '- Offer a coupon.\n- Be brief.\n- Returns take 30 days.' });
    const sync = (...flags: string[]): ReturnType<typeof ace> =>
      ace('import', '--sync', 'playbook.yaml', ...target, ...flags);
    await ace('import', 'start.md');
    await ace('export', '--all', '--out', 'playbook.yaml');
    await sync();
    expect(await sync('--check')).toMatchObject({ code: 0, stdout: 'The store matches the file.\n' });

    edit(join(cwd, 'playbook.yaml'), (text) =>
      text.replace(/.*- id: .*\n.*Offer a coupon.\n/, '').replace('Be brief.', 'Be very brief.'),
    );
    await ace('edit', 'general-00003', 'Returns take 14 days.', ...target);
    expect(await sync('--check')).toMatchObject({
      code: 6,
      stdout: expect.stringContaining('Plan: 0 to add, 1 to change, 1 to retire.'),
    });
    const { code, stdout } = await sync();
    expect([code, stdout]).toEqual([0, expect.stringContaining('Synced: 0 added, 1 changed, 1 retired.')]);
    expect(stdout).toMatch(/Drift.*general-00003.*store: Returns take 14 days.*file: +Returns take 30 days/s);
    const after = await json('show', ...target);
    expect(after).toMatchObject({
      revision: 3,
      bullets: [{ content: 'Be very brief.' }, { content: 'Returns take 14 days.' }],
    });

    expect((await sync()).stdout).toContain('Nothing to apply.');
    expect([await json('show', ...target), (await sync('--check')).code]).toEqual([after, 7]);

    edit(join(cwd, 'playbook.yaml'), (text) => text.replace('30 days', '60 days'));
    expect(await sync()).toMatchObject({ code: 6, stdout: expect.stringContaining('Conflicts.') });
    await sync('--overwrite', 'general-00003');
    expect((await sync('--check')).code).toBe(0);
  });

  it('fills the playbook that the file names, unless told another, and checks a store that is not there yet', async () => {
    const { ace, json, cwd } = cliIn();
    const sync = (...flags: string[]): ReturnType<typeof ace> =>
      ace('import', '--sync', 'playbook.yaml', '--store', 'new.db', ...flags);
    await ace('add', 'Be brief.', '--name', 'support');
    await ace('export', '--all', '--name', 'support', '--out', 'playbook.yaml');
    expect([(await sync('--check')).code, existsSync(join(cwd, 'new.db'))]).toEqual([6, false]);

    await sync();
    expect((await sync('--name', 'live')).stderr).toContain('The file is from "support". The target is "live".');
    for (const [name, count] of Object.entries({ support: 1, live: 1, default: 0 })) {
      expect(await json('show', '--store', 'new.db', '--name', name)).toHaveProperty('bullets.length', count);
    }
  });

  it('names the limit that would hold the file, and a check does not raise it', async () => {
    const { ace } = cliIn({ 'long.md': longList(4), 'small.ts': 'export default { maxPlaybookTokens: 500 };' });
    await ace('import', 'long.md');
    await ace('export', '--all', '--out', 'playbook.json');
    await ace('add', 'Be brief.', '--store', 'small.db', '--config', 'small.ts');
    const sync = ['import', '--sync', 'playbook.json', '--store', 'small.db'];
    expect((await ace(...sync, '--check', '--max-playbook-tokens', '9000')).code).toBe(6);
    expect(await ace(...sync)).toMatchObject({ code: 1, stderr: expect.stringContaining('--max-playbook-tokens') });
    expect((await ace(...sync, '--max-playbook-tokens', '9000')).stdout).toContain('4 added');
  });
});

it('shows a mend as drift when an older export is imported without --sync', async () => {
  const { ace, json } = cliIn();
  await ace('add', 'Returns take 30 days.');
  await ace('export', '--out', 'old.json');
  await ace('edit', 'general-00001', 'Returns take 14 days.');
  await ace('add', 'Be brief.');
  expect(await ace('import', 'old.json')).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(
      /1 held back as drift.*general-00001 was changed.*Kept 1 lesson that the file lacks/s,
    ),
  });
  expect(await json('show')).toMatchObject({ bullets: [{ content: 'Returns take 14 days.' }, {}] });
});

it('writes a SKILL.md that is named as its folder is, and reads it', async () => {
  const { ace, json, cwd } = cliIn();
  await ace('add', 'Be brief.');
  await ace('export', '--out', 'skills/shop/SKILL.md');
  expect(readFileSync(join(cwd, 'skills/shop/SKILL.md'), 'utf8')).toMatch(/^---\nname: shop\ndescription: /);
  expect(await json('import', 'skills/shop/SKILL.md')).toMatchObject({ format: 'skill', unchanged: 1, skipped: [] });
});
