import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../test/run-cli.ts';
import type { ColumnOptions } from './columns.ts';
import { readExamples } from './read-examples.ts';

const read = (name: string, content: string | Uint8Array, options?: ColumnOptions) =>
  readExamples(join(temporaryFolder({ [name]: content }), name), options);

const clean = [
  { input: 'Hi, où; "now"\nplease', expected: 'a' },
  { input: 'question', expected: 'b' },
];
const csv = 'text,label\n"Hi, où; ""now""\nplease",a\nquestion,b\n';
const objects = clean.map(({ input, expected }) => ({ Question: input, answer: expected }));

test.for<[string, string, string | Uint8Array]>([
  ['commas', 'a.csv', csv],
  ['semicolons', 'a.csv', csv.replace(/,(label|a|b)\n/g, ';$1\n')],
  ['tabs', 'a.tsv', csv.replace(/,(label|a|b)\n/g, '\t$1\n')],
  ['a byte-order mark and CRLF', 'a.csv', `\ufeff${csv.replaceAll('\n', '\r\n')}`],
  ['UTF-16', 'a.txt', Buffer.from(`\ufeff${csv}`, 'utf16le')],
  ['other letter case and spaces', 'a.csv', csv.replace('text,label', ' TEXT , Label')],
  ['title and blank rows', 'a.csv', `Text\nExported,today\n,\n\n${csv}\n,\n`],
  ['a repeated header', 'a.csv', csv.replace('question,b', 'text,label\nquestion,b')],
  ['a JSON list', 'a.json', JSON.stringify(objects, null, 2)],
  ['a JSON object around a list', 'a.json', JSON.stringify({ version: 1, rows: objects })],
  ['JSONL', 'a.jsonl', `${objects.map((each) => JSON.stringify(each)).join('\r\n\r\n')}`],
])('reads %s', async ([, name, content]) => {
  expect(await read(name, content)).toMatchObject(clean);
});

test("joins the reference code's context and question, and keeps other columns", async () => {
  const rows = [
    { context: 'Rate is 5%.', question: 'Interest?', target: 0, id: 7 },
    { context: '', question: 'Tax?', target: ['a', 'b'] },
  ];
  expect(await read('a.json', JSON.stringify(rows))).toEqual([
    { input: 'Rate is 5%.\n\nInterest?', expected: 0, columns: rows[0] },
    { input: 'Tax?', expected: ['a', 'b'], columns: rows[1] },
  ]);
  expect(await read('a.jsonl', '{"context":"Sum?","target":12345678901234567891}')).toMatchObject([
    { input: 'Sum?', expected: '12345678901234567891' },
  ]);
});

test('takes named columns, no expected column, and a TSV file without quoting', async () => {
  const tsv = 'id\tSubject\tlabel\tTeam Name\n\t"Big" 5" disk\t\tit\n';
  expect(await read('a.tsv', tsv, { input: 'subject', expected: 'team_name' })).toMatchObject([
    { input: '"Big" 5" disk', expected: 'it' },
  ]);
  expect(await read('a.csv', 'text,label\nhi,\n', { expected: false })).toEqual([
    { input: 'hi', columns: { text: 'hi', label: '' } },
  ]);
});

test.for<[string, string | Uint8Array, string]>([
  ['a.csv', 'foo;bar\nhi;question\nho;b\n', 'with --input. Its columns are "foo", "bar".'],
  ['a.csv', 'text,label,Label\na,b,c\n', 'line 1: two columns are named "Label"'],
  ['a.csv', 'text,label\n"a\nb",c\n\nhi, you,c\n', 'line 5: 3 cells, but the header has 2'],
  ['a.csv', 'text,label\na,b\nc\n', 'line 3: "label" is empty'],
  ['a.csv', 'text,label\na,b\n"c,d\ne,f\n', 'line 3: a quote is never closed'],
  ['a.csv', 'text,label\n"a,b\nc,d\n"e",f\n', 'line 2: a quote is out of place'],
  ['a.csv', Buffer.from('text,label\ncafé,b\n', 'latin1'), 'is not UTF-8 text'],
  ['a.csv', 'text,label\n', 'has no rows'],
  ['a.csv', '\n', 'is empty'],
  ['a.jsonl', '{"text":"a"}\n\n{"text":\n', 'line 3: it is not valid JSON'],
  ['a.jsonl', '// export\n{"text":"a"}\n', 'line 1: it is not valid JSON'],
  ['a.json', '[{"text":"a"},"b"]', 'item 2: it must be an object'],
])('names the cause: %s %j', async ([name, content, message]) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

test('two stray quotes in a TSV file do not join the rows between them', async () => {
  const rows = await read('a.tsv', 'text\tlabel\n"Hi\ta\nFine\tb\nSize 5"\tc\n');
  expect(rows.map(({ input }) => input)).toEqual(['"Hi', 'Fine', 'Size 5"']);
});

test('keeps the last zero of an answer, and leaves other numbers as they are', async () => {
  expect(await read('a.jsonl', '{"question": "Price?", "answer": 19.90, "tax": 1.50}')).toMatchObject([
    { expected: '19.90', columns: { tax: 1.5 } },
  ]);
});
