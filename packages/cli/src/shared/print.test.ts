import { expect, test } from 'vitest';
import type { Io } from './io.ts';
import { oneLine, printJson, safeText } from './print.ts';

const hostile = 'a\x1b[2Jb\x1b]0;title\x07c\x9b1m\r\u202ed\x7f';

test('no control character reaches the terminal', () => {
  expect(safeText(`${hostile}\té\r\n`)).toBe('abc\ufffd\ufffdd\ufffd\té\n');
  expect(oneLine('one\ntwo three', 8)).toBe('one two…');
});

test('JSON keeps the text, escaped', () => {
  let written = '';
  printJson({ stdout: { write: (text: string) => (written += text) } } as unknown as Io, hostile);
  expect(written).toMatch(/^[ -~]+\n$/);
  expect(JSON.parse(written)).toBe(hostile);
});
