import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { addAll, setUp } from '../../test/setup.ts';
import { readPlaybook } from './index.ts';

const fixture = (name: string): string => readFileSync(join(import.meta.dirname, '../../test/formats', name), 'utf8');

const rowsOf = (text: string): unknown[] =>
  readPlaybook(text).file.bullets.map((bullet) => [
    bullet.section,
    bullet.content,
    bullet.helpful,
    bullet.harmful,
    bullet.status,
  ]);

const samples = {
  'reference.txt': [
    'reference',
    ['STRATEGIES & INSIGHTS', 'Ask which warehouse holds the stock.', 4, 1, 'active'],
    [
      'CODE SNIPPETS & TEMPLATES',
      'Call std::sort on the crates:\n[3, 1, 2] becomes [1, 2, 3]\n    # lightest first',
      0,
      0,
      'active',
    ],
    ['CODE SNIPPETS & TEMPLATES', 'Weigh pallets at the café door.', 2, 0, 'active'],
  ],
  'appworld.txt': [
    'appworld',
    ['STRATEGIES AND HARD RULES', 'End each label with a newline(\\n).', 0, 0, 'active'],
    ['TROUBLESHOOTING AND PITFALLS:', 'Rescan a barcode that comes back blank.', 0, 0, 'active'],
  ],
  'agents.md': [
    'markdown',
    [undefined, 'Greet the driver by name.', 0, 0, 'active'],
    ['Loading', 'Check the seal,\nthen note its number.', 0, 0, 'active'],
    [
      'Loading',
      'Stack by weight:\n- heavy crates below\n- light crates on top\n\n```sh\n# not a heading\nstack --heavy-first\n```',
      0,
      0,
      'active',
    ],
    ['Returns', 'Photograph any damage.', 0, 0, 'active'],
  ],
  'kayba-v1.json': [
    'kayba-v1',
    ['cold_chain', 'Unload frozen goods first.', 3, 1, 'active'],
    ['cold_chain', 'Prop the freezer open.', 0, 0, 'retired'],
  ],
  'kayba-v2.json': [
    'kayba',
    ['docks', 'Two lorries arrive at once.\nTake the one with perishables.', 2, 0, 'active'],
    ['harness', 'The scanner times out.', 0, 0, 'retired'],
  ],
  'aegis.jsonl': [
    'aegis-jsonl',
    ['stock', 'Count crates twice.', 5, 1, 'active'],
    ['labels', 'Wet labels smear.', 0, 0, 'active'],
  ],
};

describe('readPlaybook', () => {
  it.each(Object.entries(samples))('reads %s, also as Windows saves it', (name, [format, ...rows]) => {
    for (const text of [fixture(name), `\ufeff${fixture(name).replaceAll('\n', '\r\n')}`]) {
      expect([readPlaybook(text).format, rowsOf(text)]).toEqual([format, rows]);
    }
  });

  it('says what it skipped', () => {
    expect(readPlaybook(fixture('agents.md')).skipped.map(({ at, reason }) => `${at}: ${reason}`)).toEqual([
      'line 1: front matter',
      'line 7: not in a list',
      'line 23: a code block',
      'line 27: a comment',
    ]);
    expect(readPlaybook(fixture('aegis.jsonl')).skipped).toMatchObject([{ at: 'line 2' }]);
    expect(readPlaybook('Notes\n[a-1] helpful=0 harmful=0 ::').skipped).toMatchObject([
      { at: 'line 1' },
      { at: 'line 2' },
    ]);
  });

  it("reads Kayba's first generation, one line of Aegis, and a time without an offset as UTC", () => {
    expect(readPlaybook(fixture('kayba-v1.json').replace('"skills"', '"bullets"'))).toMatchObject({
      format: 'kayba-v0',
      file: { bullets: [{ metadata: { justification: 'They thaw on the dock.' } }, {}] },
    });
    expect(readPlaybook(fixture('aegis.jsonl').split('\n')[0] as string)).toMatchObject({
      format: 'aegis-jsonl',
      file: { bullets: [{ createdAt: '2026-01-05T08:00:00.000Z' }] },
    });
  });

  it('reads a time as Python prints it', () => {
    const skills = { a: { content: 'A.', created_at: '2026-01-05 13:30:00.5+0530' } };
    expect(readPlaybook(JSON.stringify({ skills })).file.bullets[0]?.createdAt).toBe('2026-01-05T08:00:00.500Z');
  });

  it('takes Ax bullets that share an id, or whose id looks like a huge number of ours', async () => {
    const tips = ['Be brief.', 'Sign off warmly.'].map((content) => ({ id: 'tips-12345678', content }));
    const { playbook } = setUp();
    await playbook.import(readPlaybook(JSON.stringify({ version: 1, sections: { tips } })).file);
    expect(await addAll(playbook, 'Next.')).toEqual(['general-00003']);
  });

  it.each([
    [' \n', 'empty'],
    [`# Deep\n${'- '.repeat(6000)}x`, 'Line 2 of the file nests'],
    ['Just some prose.', 'no Markdown list items'],
    ['-\0 \0a\0', 'UTF-8'],
    ['{\n"skills": {,}\n}', 'not valid JSON at line 2'],
    [`${fixture('aegis.jsonl')}{"id":`, 'not valid JSON at line 4'],
    ['{"name": "my-package"}', 'not a playbook of'],
    ['{"input": "A"}\n{"input": "B"}', 'not an Aegis export'],
    ['{"formatVersion": 2}', 'Upgrade'],
    ['{"schema_version": "3", "skills": {}}', 'schema_version: must be "2"'],
    ['{"skills": {"a-1": {"content": "A.", "helpful": -1}}}', 'skills.a-1.helpful'],
    [`- Fine.\n- ${'long '.repeat(2000)}`, /line 2 .*content.*8000/],
  ])('names the cause when it cannot (%#)', (text, message) => {
    expect(() => readPlaybook(text)).toThrow(message);
  });
});

const folder = join(process.env.ACE_DATA_DIR ?? '', 'playbooks');

describe("other tools' real files", () => {
  it('import whole, by a count that shares no code with the reader', { timeout: 60_000 }, async ({ skip }) => {
    skip(!existsSync(folder), 'Set ACE_DATA_DIR to a folder that holds playbooks/.');
    const names = readdirSync(folder).filter((name) => /\.(txt|json)$/.test(name));
    expect(names.length).toBeGreaterThan(0);

    for (const name of names) {
      const text = readFileSync(join(folder, name), 'utf8');
      // A snapshot repeats its playbook in its artifact, and Ax's stats repeat its votes.
      const raw = name.startsWith('ax-')
        ? JSON.stringify((JSON.parse(text).playbook ?? JSON.parse(text)).sections)
        : text;
      const total = (pattern: RegExp): number =>
        [...raw.matchAll(pattern)].reduce((sum, match) => sum + Number(match[1]), 0);
      const expected = {
        bullets: raw.match(/^\[|"content":/gm)?.length ?? 0,
        helpful: total(/(?:^\S+ helpful=|"helpful(?:Count)?": ?)(\d+)/gm),
        harmful: total(/(?:^\S+ \S+ harmful=|"harmful(?:Count)?": ?)(\d+)/gm),
      };

      const { file, skipped } = readPlaybook(text);
      const { playbook } = setUp({ maxPlaybookTokens: 100_000 });
      const { applied, rejected } = await playbook.import(file);
      const { bullets } = await playbook.get();
      const sum = (vote: 'helpful' | 'harmful'): number => bullets.reduce((votes, bullet) => votes + bullet[vote], 0);
      const found = { bullets: applied.length + rejected.length, helpful: sum('helpful'), harmful: sum('harmful') };
      expect([found, skipped], name).toEqual([expected, []]);
      expect(
        rejected.filter(({ reason }) => !reason.startsWith('duplicate of')),
        name,
      ).toEqual([]);
      if (name.endsWith('.txt')) {
        const body = text.replace(/^##.*|^\[\S+\] (?:helpful=\d+ harmful=\d+ ::)?/gm, '');
        expect(
          file.bullets.flatMap(({ content }) => content.split(/\s+/)),
          name,
        ).toEqual(body.trim().split(/\s+/));
      }
    }
  });
});

it('says what it needs when it is given bytes', () => {
  expect(() => readPlaybook(new TextEncoder().encode('- Be brief.') as never)).toThrow("Pass the file's text");
});
