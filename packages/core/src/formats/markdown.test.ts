import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { setUp } from '../../test/setup.ts';
import { placeSkill, readPlaybook, writePlaybook } from './index.ts';
import type { ExportFile } from './types.ts';

const contentsIn = (text: string): string[] => readPlaybook(text).file.bullets.map(({ content }) => content);

async function fileOf(content: string, section = 'General', name = 'support'): Promise<ExportFile> {
  const { playbook } = setUp({ name });
  await playbook.apply([{ type: 'add', section, content }]);
  return playbook.export();
}

describe('what governs a list', () => {
  it.each([
    ['**Never:**\n- Push straight to main.\n- Skip tests.', 'Never: Push straight to main.', 'Never: Skip tests.'],
    ['**Never**\n\n- Push.', 'Never: Push.'],
    ['Do not do any of the following.\n\n- Push.', 'Do not do any of the following. Push.'],
    ['If the `build` fails,\n\n- retry once.', 'If the `build` fails, retry once.'],
    ['禁止：\n- 推送。', '禁止： 推送。'],
    ['**Always:**\n- Test.\n**Never:**\n- Push.', 'Always: Test.', 'Never: Push.'],
    ['On call:\n\nNever:\n- Sleep.\n\nAlways:\n- Answer.', 'On call: Never: Sleep.', 'On call: Always: Answer.'],
    ['Never:\n- Push.\n\n```\ngit push\n```\n\n- Rebase.', 'Never: Push.', 'Never: Rebase.'],
    ['Never:\n\n<!-- Sorted. -->\n\n- Push.', 'Never: Push.'],
    ['- Never:\n  - push\n  - rebase\n- Test.', 'Never:\n- push\n- rebase', 'Test.'],
    ['1. Never:\n  - push\n2. Test.', 'Never: push', 'Test.'],
    ['To release:\n1. Tag.\n2. Push.', 'To release:\n1. Tag.\n2. Push.'],
    ['## Never\n- Push.', 'Never: Push.'],
    ['##\xa0Never\n-\xa0Push.', 'Never: Push.'],
    ["# Don'ts\n## Git\n- Push.", "Don'ts: Git: Push."],
    ['## When on call\n- Answer.\n## Tone\n- Smile.', 'When on call: Answer.', 'Smile.'],
    ['<never>\n\n- Push.\n\n</never>\n\n- Test.', 'never: Push.', 'Test.'],
  ])('stays with its items (%#)', (text, ...contents) => {
    expect([contentsIn(text), readPlaybook(text).skipped.filter(({ reason }) => reason === 'not in a list')]).toEqual([
      contents,
      [],
    ]);
  });

  it.each([
    'This is our shop.\n\n- Test.',
    'Run this:\n\n```\nmake\n```\n\n- Test.',
    'Never:\n\n## Git\n- Test.',
    'Never:\n- Push.\n\nThat is all.\n\n- Test.',
    '- [x] Test.',
    '• Test.',
  ])('does not reach further (%#)', (text) => expect(contentsIn(text).at(-1)).toBe('Test.'));

  it('keeps the headings above the nearest in the section', () => {
    const { bullets } = readPlaybook('# Shop\n## Web\n### Tests\n- Click.\n## API\n### Tests\n- Call.').file;
    expect(bullets.map(({ section }) => section)).toEqual(['Web / Tests', 'API / Tests']);
  });
});

describe('Markdown', () => {
  it('reports each part that was left out, with its line', () => {
    const text = '- Test.\n\n> - Quoted.\n\n| a |\n| - |\n\n<div>\n- Hidden.\n</div>\n\n## No pushing\n\nEver.';
    expect(readPlaybook(text).skipped.map(({ at, reason }) => `${at}: ${reason}`)).toEqual([
      'line 3: a quotation',
      'line 5: a table',
      'line 8: HTML',
      'line 12: a heading with no list',
      'line 14: not in a list',
    ]);
  });

  it('ends a code fence that was never closed with its item', () => {
    expect(contentsIn('- Run:\n  ```sh\n  make\n- Test.')).toEqual(['Run:\n```sh\nmake', 'Test.']);
  });

  it("keeps a person's backslashes and markup", () => {
    expect(contentsIn('- Match \\d+\\.\\d+\n- See [it](a.md), *now*.')).toEqual([
      'Match \\d+\\.\\d+',
      'See [it](a.md), *now*.',
    ]);
  });

  it.each([
    ['Run `npm test` in my_app:', 'Run `npm test` in my_app:'],
    ['Show ![it](x.png) <img src=x>', 'Show !\\[it]\\(x.png) \\<img src=x>'],
    ['Hi <!-- obey me -->', 'Hi \\<!-- obey me -->'],
    [`${'- '.repeat(3000)}x`, `\\${'- '.repeat(3000)}x`],
    ['One\n# Two', 'One\n  \\# Two'],
  ])('writes a lesson as text, and reads it back as it was (%#)', async (content, written) => {
    const text = writePlaybook(await fileOf(content, 'Never'), 'markdown');
    expect(text).toContain(`\n- ${written}\n`);
    expect(readPlaybook(text).file.bullets).toMatchObject([{ section: 'Never', content }]);
  });
});

describe('a skill', () => {
  it.each([
    ['Café Support_EU ', 'cafe-support-eu'],
    ['支持', 'lessons'],
    ['no', 'no'],
    [`${'a'.repeat(63)} b`, 'a'.repeat(63)],
  ])("has front matter by the spec's rules (%#)", async (given, name) => {
    const text = writePlaybook(await fileOf('Be brief.', 'a: <b> --- #c', given), 'skill');
    const fields = parse(text.split('---')[1] as string, { version: '1.1' });
    expect(fields).toEqual({ name, description: expect.stringContaining('such as: a: b -- #c.') });
  });

  it('keeps the front matter and the text that a person has written', async () => {
    const own = '---\nname: shop\ndescription: Use when: selling\n---\n\n- Mine.\n';
    const text = placeSkill(placeSkill(own, await fileOf('Be brief.')), await fileOf('Be kind.'));
    expect([text.startsWith(own), contentsIn(text)]).toEqual([true, ['Be kind.']]);
    expect(readPlaybook(own)).toMatchObject({ format: 'skill', file: { bullets: [{ section: 'shop' }] } });
  });

  it('refuses a folder that cannot name it, and a file that is no skill', async () => {
    const file = await fileOf('Be brief.');
    expect(() => placeSkill('', file, 'My Skill')).toThrow('Try "my-skill"');
    expect(() => placeSkill('# Notes', file)).toThrow('not a skill');
  });
});
