import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { readPlaybook, readSyncFile, writeSyncFile } from './index.ts';
import type { SyncFile } from './sync-file.ts';

const withLessons = (lines: string): string =>
  `formatVersion: 2\nname: shop\nscopes:\n  - scope: []\n    lessons:\n${lines.replace(/^/gm, '      ')}\n`;

it('gives back any text, and shows no character that hides', () => {
  const pieces = ['no', '1', ': ', ' #', '\n', '\n\n ', '- ', '*', '&', '"', "'", '\\', '\t', '\r', '---', '退', '😀'];
  const texts = fc
    .array(fc.constantFrom(...pieces, '\u202e', '\u0085', '\u001b', '\u{e0041}', '\u2028'), { maxLength: 8 })
    .map((each) => each.join('').trim() || 'null');
  const property = fc.property(texts, fc.constantFrom('yaml', 'json'), (content, as) => {
    const lessons = [{ id: 'a', section: content, content, metadata: { [content]: [content] } }];
    const file: SyncFile = { formatVersion: 2, name: 'shop', scopes: [{ scope: ['007', 'a, b'], lessons }] };
    const text = writeSyncFile(file, as);
    expect(text).not.toMatch(/[^\P{Cc}\n\t]|[\u2028-\u202e\u{e0041}]/u);
    expect(readSyncFile(`\ufeff${text.replaceAll('\n', '\r\n')}`)).toMatchObject(file);
  });
  fc.assert(property, { seed: 20_270_101, numRuns: 200 });
});

it('takes a bare text, a comment on its own line, and a scope with no lesson left', () => {
  expect(readSyncFile(withLessons('- Be brief.\n  # New.\n- content: "Use #help." # Why.')).scopes[0]?.lessons).toEqual(
    [{ content: 'Be brief.' }, { content: 'Use #help.' }],
  );
  expect(readSyncFile(withLessons('')).scopes[0]?.lessons).toEqual([]);
});

it.each([
  ['- content: Point them to #billing.', /line 6: put quotes/],
  ['- content: &more text', /line 6: put quotes/],
  ['- content: *Never* push.', /line 6: .*quotes/],
  ['- content: !important text', /line 6: .*quotes/],
  ['- content: Never: push.', /line 6: .*quotes/],
  ['- content: A.\n  content: B.', /line 7: .*duplicate key/],
  ['- content: A.\n- content: B.\n  lock: true', /line 7: .*"lock"/],
  ['- id: a', /line 6: content/],
  ['- { id: a, content: A. }\n- { id: a, content: B. }', /line 7: its id is used twice/],
  ['- { id: a, content: Be brief. }\n- be brief', /line 7: its scope has this text twice/],
])('names the line of a slip (%#)', (lines, message) => {
  expect(() => readSyncFile(withLessons(lines))).toThrow(message);
});

it('refuses what would retire lessons by mistake', () => {
  expect(() => readSyncFile('formatVersion: 2\nname: shop\n')).toThrow('scopes');
  expect(() => readSyncFile(`${withLessons('- A.')}  - scope: [acme]\n`)).toThrow('lessons');
  expect(() => readSyncFile(`${withLessons('- A.')}  - { scope: [a], without: [b], lessons: [] }`)).toThrow(
    'no scope above',
  );
  expect(() => readSyncFile('{"formatVersion": 1, "bullets": []}')).toThrow('ace export --all');
  expect(() => readPlaybook(withLessons('- A.'))).toThrow('ace import --sync');
});
