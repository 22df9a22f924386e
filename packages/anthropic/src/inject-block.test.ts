import type { Block, MessagesBody } from '@ace/adapter-kit/codecs/anthropic';
import { expect, test } from 'vitest';
import { text } from '../test/replies.ts';
import { injectBlock } from './inject-block.ts';

const mark = { type: 'ephemeral' };
const hour = { ...mark, ttl: '1h' };
const marked = (words: string, cache_control: object = mark): Block => ({ ...text(words), cache_control });
const user = (...content: Block[]): MessagesBody['messages'][number] => ({ role: 'user', content });
const messages = [{ role: 'user', content: 'Hi.' }];

function inject(
  body: MessagesBody,
  carrier: number | undefined,
  model = 'claude-sonnet-4-6',
): Omit<MessagesBody, 'model'> {
  const placement = carrier === undefined ? 'system' : 'user';
  const { model: _model, ...injected } = injectBlock(
    { ...body, model },
    { block: 'Block', placement, carrier, isWorthCaching: carrier === undefined },
  );
  return injected;
}

test("on another model's server, keeps a string a string and adds no mark", () => {
  expect(inject({ system: 'Be brief.', messages }, undefined, 'qwen3').system).toBe('Be brief.\n\nBlock');
  expect(inject({ system: [text('A')], messages }, undefined, 'qwen3').system).toEqual([text('A'), text('Block')]);
  expect(inject({ messages }, 0, 'qwen3').messages).toEqual([{ role: 'user', content: 'Hi.\n\nBlock' }]);
});

test.each([
  [undefined, []],
  ['', []],
  ['Be brief.', [text('Be brief.')]],
  [
    [marked('A', hour), text('B')],
    [marked('A', hour), text('B')],
  ],
])('follows the system text %j', (system, before) => {
  expect(inject({ system, messages }, undefined)).toEqual({
    system: [...before, marked('Block')],
    messages,
  });
});

const result = { type: 'tool_result', content: [marked('C')] };

test.each<[string, Partial<MessagesBody>, boolean]>([
  ['three marks', { system: [marked('A'), marked('B')], messages: [user(result)] }, true],
  [
    'four marks',
    { tools: [{ cache_control: mark }], system: [marked('A'), marked('B')], messages: [user(result)] },
    false,
  ],
  [
    "three marks and the request's own",
    { cache_control: mark, system: [marked('A'), marked('B'), marked('C')] },
    false,
  ],
  ['a later one-hour mark', { messages: [user(marked('A', hour))] }, false],
  ['a one-hour mark on the request', { cache_control: hour }, false],
  ["a look-alike in a tool's input", { messages: [user({ type: 'tool_use', input: { cache_control: hour } })] }, true],
])('decides on its cache mark given %s', (_, given, isMarked) => {
  const { system } = inject({ messages, ...given }, undefined);
  expect(system?.at(-1)).toEqual(isMarked ? marked('Block') : text('Block'));
});

test("in a user message, takes no mark and leaves the app's", () => {
  expect(inject({ messages: [user(marked('A', hour))] }, 0).messages).toEqual([user(marked('A', hour), text('Block'))]);
});
