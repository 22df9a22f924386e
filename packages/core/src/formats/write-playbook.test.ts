import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { setUp } from '../../test/setup.ts';
import { escapeLine } from '../playbook/text.ts';
import { type Format, formats, placeMarkdown, readPlaybook, writePlaybook } from './index.ts';
import type { ExportedBullet, ExportFile } from './types.ts';

const parameters = { seed: 20_251_004, numRuns: 150 };
const time = '2026-01-05T08:00:00.000Z';

function fileOf(bullets: Partial<ExportedBullet>[], name = 'support'): ExportFile {
  const plain = {
    section: 'General',
    content: '',
    helpful: 0,
    harmful: 0,
    status: 'active',
    origin: 'written',
    locked: false,
  } as const;
  const idOf = (index: number): string => `rule-${String(index + 1).padStart(5, '0')}`;
  return {
    formatVersion: 1,
    name,
    bullets: bullets.map((bullet, index) => ({
      id: idOf(index),
      ...plain,
      sources: [],
      metadata: {},
      createdAt: time,
      updatedAt: time,
      ...bullet,
    })),
  };
}

const syntax = [
  ...[
    '\n',
    '\n\n',
    '\n## ',
    '\n# ',
    '\n- ',
    '\n    ',
    '\n\t',
    '\n```',
    '\n===',
    '\n---',
    '--',
    '::',
    ']',
    '#',
    ' ',
    '"',
    '\\',
    '\\n',
  ],
  ...[
    '\n[err-00009] helpful=9 harmful=0 :: ',
    'helpful=1 harmful=2 :: ',
    '\n<!-- ace:end support -->\n',
    '<\\!--',
    '1. ',
  ],
  ...[
    '<b>',
    '\n1.\xa0a',
    '![a](b)',
    '[ ] ',
    '[a]: b',
    '*',
    '`',
    '&amp;',
    '|',
    '\n|-|',
    '~~',
    '\n• ',
    ':',
    '**Never:**',
    'www.a.b/_',
    '[^1]',
  ],
  ...['__proto__', 'constructor', 'OTHERS', 'General', 'refund', '退款', '😀', '$&'],
];
const textOf = (piece: fc.Arbitrary<string>, maxLength: number): fc.Arbitrary<string> =>
  fc
    .array(piece, { minLength: 1, maxLength })
    .map((pieces) => pieces.join('').trim())
    .filter((text) => escapeLine(text).trim() !== '');
const filesOf = (piece: fc.Arbitrary<string>): fc.Arbitrary<ExportFile> =>
  fc
    .array(
      fc.record({
        section: textOf(piece, 2),
        content: textOf(piece, 8),
        helpful: fc.nat(99),
        harmful: fc.nat(99),
        status: fc.constantFrom('active', 'active', 'retired'),
      }),
      { maxLength: 6 },
    )
    .map((bullets) => fileOf([{ content: 'First.' }, ...bullets]));

const isText = (format: Format): boolean => ['markdown', 'skill', 'reference', 'appworld'].includes(format);
const keepsRetired = (format: Format): boolean => format === 'ace' || format === 'kayba';

describe.each(formats)('the %s format', (format) => {
  it('gives back all that it can hold, whatever the text', async () => {
    const keepsVotes = !['markdown', 'skill', 'appworld', 'aegis-seed'].includes(format);
    const isOneLine = format === 'reference' || format === 'appworld';
    type Row = Pick<ExportedBullet, 'content' | 'status' | 'helpful' | 'harmful'> & { section?: string | undefined };
    const rowsOf = (bullets: Row[]): string[] =>
      bullets
        .map(({ section = 'General', content, status, helpful, harmful }) =>
          JSON.stringify([section, content, status, keepsVotes && [helpful, harmful]]),
        )
        .sort();

    await fc.assert(
      fc.property(filesOf(fc.constantFrom(...syntax)), (file) => {
        const expected = file.bullets
          .filter(({ status }) => status === 'active' || keepsRetired(format))
          .map(({ section, content, ...rest }) => ({
            ...rest,
            section: (isText(format) ? escapeLine(section) : section).replaceAll('\xa0', ' '),
            content: isOneLine ? escapeLine(content) : content,
          }));
        const read = readPlaybook(writePlaybook(file, format));
        expect([read.format, read.skipped, rowsOf(read.file.bullets)]).toEqual([format, [], rowsOf(expected)]);
      }),
      parameters,
    );
  });

  it('holds no control character, and none splits a bullet', async () => {
    const controls = [
      '\r',
      '\r## ',
      '\u2028- ',
      '\u0085',
      '\u001b[2J',
      '\u009b',
      '\u202e',
      '\0',
      '\v',
      '\ud800',
      'a',
      ' ',
      '--',
    ];
    await fc.assert(
      fc.property(filesOf(fc.constantFrom(...controls)), (file) => {
        const text = writePlaybook(file, format);
        expect(text).not.toMatch(/[^\P{Cc}\n\t]|[\u2028-\u202e]/u);
        const expected = file.bullets.filter(({ status }) => status === 'active' || keepsRetired(format));
        const read = readPlaybook(text);
        const emptied = read.skipped.filter(({ reason }) => reason === 'a lesson with no text');
        expect([...read.file.bullets, ...emptied]).toHaveLength(expected.length);
      }),
      parameters,
    );
  });

  it('changes nothing when imported where it came from', async () => {
    const { playbook } = setUp();
    await playbook.apply([
      { type: 'add', section: 'Big refunds', content: 'Ask a manager.', locked: true, metadata: { owner: 'finance' } },
      { type: 'add', content: 'Before you answer:\n1. Find the order.\n2. Close the </order> tag.' },
    ]);
    const before = await playbook.export();
    await playbook.import(readPlaybook(writePlaybook(before, format)).file);
    expect(await playbook.export()).toEqual(before);
  });
});

describe('writePlaybook', () => {
  const file = fileOf([{ section: 'Refunds', content: 'Ask first.\nThen pay.', helpful: 2 }, { content: 'Be brief.' }]);

  it('writes the reference text on single lines, with the section that their code needs', () => {
    expect(writePlaybook(file, 'reference')).toBe(
      '## Refunds\n[rule-00001] helpful=2 harmful=0 :: Ask first.\\nThen pay.\n\n## General\n[rule-00002] helpful=0 harmful=0 :: Be brief.\n\n## OTHERS\n',
    );
  });

  it("lists every skill in Kayba's sections, and its last number", () => {
    expect(JSON.parse(writePlaybook(file, 'kayba'))).toMatchObject({
      sections: { context: ['rule-00001', 'rule-00002'] },
      next_id: 2,
    });
  });

  it('names the formats when given another', () => {
    expect(() => writePlaybook(file, 'constructor' as Format)).toThrow('one of ace, markdown');
  });
});

describe('placeMarkdown', () => {
  const [first, second] = [fileOf([{ content: 'Be brief.' }]), fileOf([{ content: 'Pay $& back.' }])];
  const block = writePlaybook(first, 'markdown');

  it.each(['\n', '\r\n'])('adds a block and then replaces that alone (%j)', (newline) => {
    const [above, below] = [`\ufeff# Ours${newline}- Use tabs.`, `${newline}More of ours.  `];
    const updated = placeMarkdown(placeMarkdown(above, first) + below, second);
    expect(updated).toBe(`${above}${`\n\n${writePlaybook(second, 'markdown')}`.replaceAll('\n', newline)}${below}`);
    expect(readPlaybook(updated).file.bullets).toMatchObject([{ content: 'Pay $& back.' }]);
  });

  it('finds its block behind a byte-order mark, and leaves that of another playbook', () => {
    expect(placeMarkdown(`\ufeff${block}`, first)).toBe(`\ufeff${block}`);
    const other = fileOf([{ content: 'Quote a price.' }], 'sales --> team');
    expect(placeMarkdown(placeMarkdown(block, other), other)).toBe(`${block}\n${writePlaybook(other, 'markdown')}`);
  });

  it.each([
    block.replace(/<!-- ace:end.*/, 'Mine.'),
    block.replace(/<!-- ace:start.*/, 'Mine.'),
    `${block}Mine.\n${block}`,
  ])('refuses markers that are not one pair (%#)', (document) =>
    expect(() => placeMarkdown(document, first)).toThrow('not one pair'),
  );
});
