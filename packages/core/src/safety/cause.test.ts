import { expect, it } from 'vitest';
import { createAce, memoryStore } from '../index.ts';

async function toldOf(error: unknown): Promise<string> {
  const model = { generate: () => Promise.reject(error) };
  const ace = createAce({ name: 'support', model, store: memoryStore(), learning: 'external' });
  ace.on('error', () => undefined);
  const feedback = { score: 0, comment: 'Marisol takes insulin daily, at 42 Elm Street.' };
  const { errors } = await ace.learn([{ input: 'What does she take?', output: 'Nothing.', feedback }]);
  await ace.close();
  return errors[0]?.message ?? '';
}

it.each([
  [new TypeError('fetch failed'), 'The connection to it failed.'],
  [Object.assign(new Error('prompt is too long: 9 > 8'), { status: 400 }), 'HTTP 400. The prompt is too long'],
  [new SyntaxError(`Unexpected token '<', "<html>" is not valid JSON`), 'did not answer in JSON'],
  [new Error('The model is not loaded yet'), 'It said: The model is not loaded yet.'],
  ['boom', 'It said: boom.'],
])('gives the cause of %s', async (error, cause) => {
  expect(await toldOf(error)).toContain(cause);
});

it.each([
  'Cannot handle Marisol',
  'Choked on takes insulin',
  'Bad number 42',
  'insulin',
  'Refused sk-abcdef0123456789',
  'Wrong password hunter',
  'No route to https://user:pw@models.example',
])('withholds "%s"', async (message) => {
  expect(await toldOf(new RangeError(message))).toMatch(
    /failed\. It threw an error \(RangeError\) whose text is withheld/,
  );
});
