import { existsSync, lstatSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { AxMockAIService, ax, playbook } from '@ax-llm/ax';
import { describe, expect, it } from 'vitest';
import { cliIn, longList } from '../../../test/playbook-cli.ts';
import { runCli } from '../../../test/run-cli.ts';

const reference = `A note.
## Stock
[stock-00001] helpful=2 harmful=0 :: Count crates twice.
[stock-00002] helpful=3 harmful=1 :: count crates twice
## __proto__
[misc-00003] helpful=0 harmful=0 :: Check the seal.
Then sign.
`;

describe('ace import', () => {
  it('accounts for every bullet, and adds nothing a second time', async () => {
    const { ace, json } = cliIn({ 'playbook.txt': reference });
    const { stdout } = await ace('import', 'playbook.txt');
    expect(stdout).toContain('Read 3 lessons in the reference format: 2 added, 1 combined.');
    expect(stdout).toContain('into stock-00001: count crates twice');
    expect(stdout).toContain('line 1: not part of a lesson');
    expect(await json('import', 'playbook.txt')).toMatchObject({ revision: 1, read: 3, unchanged: 3 });
    expect((await ace('why', 'stock-00001')).stdout).toMatch(
      /5 helpful, 1 harmful.*Imported.*6 votes came as a total/s,
    );
  });

  it('reports what refinement combined by meaning', async () => {
    const embedder = "{ id: 'same', embed: async (texts) => texts.map(() => Float32Array.of(1)) }";
    const { cwd } = cliIn({ 'ace.config.ts': `export default { embedder: ${embedder} };` });
    const bullets = ['Keep every reply short and polite.', 'Keep replies short and polite.'].map((content) => ({
      content,
      origin: 'learned',
    }));
    const { stdout } = await runCli(['import', '-', '--json'], {
      cwd,
      stdin: JSON.stringify({ formatVersion: 1, bullets }),
    });
    expect(JSON.parse(stdout)).toMatchObject({
      added: 1,
      combined: [{ content: 'Keep replies short and polite.', into: 'general-00001' }],
    });
  });

  it('refuses a file over the limit, and names the least value that holds it', async () => {
    const { ace, json } = cliIn({
      'rules.md': longList(40),
      'ace.config.ts': 'export default { maxPlaybookTokens: 10_000 };',
    });
    const needed = Number(/pass --max-playbook-tokens (\d+)/.exec((await ace('import', 'rules.md')).stderr)?.[1]);
    expect((await ace('import', 'rules.md', '--max-playbook-tokens', String(needed - 1))).code).toBe(1);
    expect(await json('import', 'rules.md', '--max-playbook-tokens', String(needed))).toMatchObject({
      revision: 1,
      added: 40,
    });
  });

  it('fails on a bullet outside the fixed sections', async () => {
    const { ace } = cliIn({ 'playbook.txt': reference, 'ace.config.ts': "export default { sections: ['Stock'] };" });
    expect(await ace('import', 'playbook.txt')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('must be one of Stock'),
    });
  });

  it('makes no store for a file that it cannot read', async () => {
    const { ace, cwd } = cliIn({ 'notes.txt': 'Prose.' });
    expect([(await ace('import', 'notes.txt')).code, existsSync(join(cwd, 'ace.db'))]).toEqual([1, false]);
  });
});

describe('ace export', () => {
  it("keeps a person's AGENTS.md, and a link to it", async () => {
    const own = '# House rules\n- Use tabs.\n';
    const { ace, cwd } = cliIn({ 'AGENTS.md': own });
    symlinkSync('AGENTS.md', join(cwd, 'CLAUDE.md'));
    await ace('add', 'Be brief.');
    await ace('export', '--out', 'AGENTS.md');
    await ace('edit', 'general-00001', 'Be kind.');
    await ace('export', '--out', 'CLAUDE.md');
    const block = (await ace('export', '--format', 'markdown')).stdout;
    expect(block).toContain('- Be kind.');
    expect([readFileSync(join(cwd, 'AGENTS.md'), 'utf8'), lstatSync(join(cwd, 'CLAUDE.md')).isSymbolicLink()]).toEqual([
      `${own}\n${block}`,
      true,
    ]);
  });

  it.each([
    ['ace', '- Use tabs.', 'something other than an exported playbook'],
    ['reference', '## My notes\n', 'something other than an exported playbook'],
    ['reference', 'To do\n[BUG-12] Fix the login.', 'something other than an exported playbook'],
    ['ax', '{"name": "my-package"}', 'something other than an exported playbook'],
    ['markdown', '<!-- ace:start default -->\nMine.', 'not one pair'],
    ['markdown', Buffer.from('Café', 'latin1'), 'not UTF-8'],
  ])('refuses to damage a file (%#)', async (format, content, message) => {
    const { ace, cwd } = cliIn({ mine: content });
    await ace('add', 'Be brief.');
    expect(await ace('export', '--format', format, '--out', 'mine')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(message),
    });
    expect(readFileSync(join(cwd, 'mine'))).toEqual(Buffer.from(content));
  });

  it('replaces an earlier export', async () => {
    const { ace, json, cwd } = cliIn();
    for (const text of ['Be brief.', 'Sign off.']) {
      await ace('add', text);
      await ace('export', '--out', 'playbook.json');
    }
    expect(JSON.parse(readFileSync(join(cwd, 'playbook.json'), 'utf8'))).toEqual(await json('export'));
    expect(await json('export', '--format', 'appworld')).toMatchObject({
      text: expect.stringContaining('[general-00002] Sign off.'),
    });
  });

  it('is loaded and rendered by the real Ax, whose snapshot imports again', async () => {
    const { ace, json, cwd } = cliIn({ 'playbook.txt': reference });
    await ace('import', 'playbook.txt');
    const options = { studentAI: new AxMockAIService<string>() };
    const program = (): Parameters<typeof playbook>[0] => ax('question:string -> answer:string');
    const started = playbook(program(), { ...options, initialPlaybook: await json<never>('export', '--format', 'ax') });
    const loaded = playbook(program(), options).load(await json('export', '--format', 'ax-snapshot'));

    for (const each of [started, loaded]) {
      expect(each.render()).toContain('### Stock\n- [stock-00001] Count crates twice.');
      expect(each.render()).toContain('### __proto__\n- [misc-00003] Check the seal.\nThen sign.');
    }
    await runCli(['import', '-', '--name', 'back'], { cwd, stdin: JSON.stringify(loaded) });
    expect(await json('show', '--name', 'back')).toMatchObject({
      bullets: [{ helpful: 5, harmful: 1 }, { section: '__proto__' }],
    });
  });
});
