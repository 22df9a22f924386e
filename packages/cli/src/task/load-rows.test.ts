import { expect, onTestFinished, test } from 'vitest';
import { runCli, temporaryFolder } from '../../test/run-cli.ts';

/** An agent that gives these answers in turn, and keeps what it was asked. */
async function evaluate(name: string, content: string, answers: string[], ...flags: string[]) {
  const asked: string[] = [];
  Object.assign(globalThis, { answer: (input: string) => answers[asked.push(input) - 1] });
  onTestFinished(() => void Reflect.deleteProperty(globalThis, 'answer'));
  const config = 'export default { concurrency: 1, generate: ({ input }) => answer(input) };';
  const cwd = temporaryFolder({
    [name]: content,
    'ace.config.mjs': config,
    'p.json': '{"formatVersion":1,"bullets":[]}',
  });
  const fixed = ['--playbook', 'p.json', '--no-compare', '--min-score', '1'];
  return { ...(await runCli(['eval', '--data', name, ...fixed, ...flags], { cwd })), asked };
}

const row = (expected: string): string => `{"question": "Which?", "answer": ${expected}}\n`;

test.for<[string, string, string, RegExp]>([
  ['a list', 'a.jsonl', row('["Paris", "City of Light"]'), /line 1: .* is a list\. Pass --metric any/],
  ['a list as pandas saves it', 'a.csv', `question,answer\nWhich?,"['Paris', 'Lyon']"`, /line 2: .* is a list/],
  ['an object', 'a.jsonl', row('{"text": "Paris"}'), /line 1: .* is an object/],
  ['a promptfoo check', 'a.csv', 'text,__expected\nHello,icontains:ciao', /"icontains:ciao" is a promptfoo check/],
  ['a last row of sums', 'a.csv', 'question,answer\nTea?,a\nTotal,1 row', /line 3: "Total" looks like a row of sums/],
  ['a subtotal', 'a.csv', 'question,answer\nTea?,2\nSubtotal:,2\nJam?,3', /line 3: "Subtotal:" looks like/],
])('names %s before any call', async ([, name, content, message]) => {
  const { code, stderr, asked } = await evaluate(name, content, []);
  expect(stderr).toMatch(message);
  expect([code, asked]).toEqual([1, []]);
});

test.for<[string, string, string[], string, string]>([
  ['any item of a list', '["Paris", "City of Light"]', ['--metric', 'any'], 'city of light', 'Lyon'],
  ['an object in any order', '{"a": 1, "b": [2.50]}', ['--metric', 'exact'], '{ "b": [2.5], "a": 1 }', '{"a":1}'],
  ['a field of an object', '{"text": "Paris"}', ['--expected', 'answer.text'], 'Paris', 'Lyon'],
  ['a price as it is written', '19.90', [], '19.90', '19.9'],
  ["Python's 1.0", '1.0', [], '1.0', '1.5'],
  ['a check that is the answer', '"python: 3.11"', ['--metric', 'exact'], 'Python: 3.11', '3.11'],
])('scores %s', async ([, expected, flags, right, wrong]) => {
  expect(await evaluate('a.jsonl', row(expected), [right], ...flags)).toMatchObject({ code: 0 });
  expect(await evaluate('a.jsonl', row(expected), [wrong], ...flags)).toMatchObject({ code: 3 });
});

test('asks what 1,250 means in a semicolon sheet, unless another cell shows it', async () => {
  const numeric = (content: string) => evaluate('a.csv', content, ['1250', '0.5'], '--metric', 'numeric');
  expect((await numeric('question;answer\nRent?;1,250')).stderr).toContain('line 2: "1,250" may mean 1250 or 1.2500');
  expect((await numeric('question;answer\nRent?;1.250')).stderr).toContain('"1.250" may mean');
  expect((await numeric('question;answer\nRent?;1,250\nFee?;0.5')).code).toBe(0);
  expect((await numeric('question,answer\nRent?,"1,250"')).code).toBe(0);
});

test.for<[string, string, string]>([
  ['an instruction', 'instruction,input,output\nTranslate.,Hello,x', 'Translate.\n\nHello'],
  ['a passage', 'question,passage,answer\nWho?,Ada wrote it.,x', 'Ada wrote it.\n\nWho?'],
  ['answers to choose from', 'question,A,B,answer\nWhich?,Tea,Jam,x', 'Which?\n\nA: Tea\n\nB: Jam'],
  ['the word "total" as a task', 'text,label\ntotal,x\ntotal?,x', 'total'],
])('reads %s', async ([, content, input]) => {
  const { code, stderr, asked } = await evaluate('a.csv', content, ['x', 'x']);
  expect([code, asked[0]]).toEqual([0, input]);
  expect(stderr).not.toContain('Not read');
});

test('names the columns that a guess left out', async () => {
  const content = 'question,schema,answer\nHow many?,users(id),x';
  expect((await evaluate('a.csv', content, ['x'])).stderr).toContain('Not read from a.csv: "schema".');
  const named = await evaluate('a.csv', content, ['x'], '--input', 'question', '--expected', 'answer');
  expect(named.stderr).not.toContain('Not read');
});
