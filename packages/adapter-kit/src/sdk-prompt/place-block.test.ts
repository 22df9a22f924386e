import { expect, it } from 'vitest';
import { placeBlock } from './place-block.ts';
import type { SdkMessage, SdkRequest } from './types.ts';

// packages/ai-sdk checks what the real providers then send.

const block = '# Lessons from earlier feedback\n- Greet the customer.';
const oldBlock = '# Lessons from earlier feedback\n- An old rule.';
const system = (content: string): SdkMessage => ({ role: 'system', content });
const user = (text: string): SdkMessage => ({ role: 'user', content: [{ type: 'text', text }] });
const chat = { provider: 'openai.chat', modelId: 'gpt-4.1' };
const responses = { provider: 'openai.responses', modelId: 'gpt-4.1' };

function place(request: SdkRequest, placement: 'system' | 'user' = 'system'): ReturnType<typeof placeBlock> {
  const before = structuredClone(request);
  const carrier = request.prompt.findLastIndex(({ role }) => role === 'user');
  const placed = placeBlock(request, { block, placement, carrier, isWorthCaching: placement === 'system' });
  expect(request, 'the request').toEqual(before);
  return placed;
}

it('changes nothing without a block', () => {
  const prompt = [user('Help.')];
  expect(
    placeBlock({ prompt, model: responses }, { block: '', placement: 'system', carrier: 0, isWorthCaching: true }),
  ).toEqual({ prompt });
});

it.each([
  ['no system text', [], [block]],
  ['the last of several', ['One.', 'Two.'], ['One.', `Two.\n\n${block}`]],
  ['text that ends in a block', [`One.\n\n${oldBlock}`], [`One.\n\n${block}`]],
  ['a message that is only a block', ['One.', oldBlock], [`One.\n\n${block}`]],
  ['text before an empty message', ['One.', ''], [`One.\n\n${block}`, '']],
])('joins %s', (_name, given, sent) => {
  const rest = [user('Help.'), system('Later.')];
  expect(place({ model: chat, prompt: [...given.map(system), ...rest] }).prompt).toEqual([
    ...sent.map(system),
    ...rest,
  ]);
});

it("joins the user's text, and takes none of it for a block", () => {
  const prompt = [system(oldBlock), user(oldBlock)];
  expect(place({ model: chat, prompt }, 'user').prompt).toEqual([user(`${oldBlock}\n\n${block}`)]);
});

it("follows a user's file as a part of its own", () => {
  const { prompt } = place({ model: chat, prompt: [{ role: 'user', content: [{ type: 'file' }] }] }, 'user');
  expect(prompt).toEqual([{ role: 'user', content: [{ type: 'file' }, { type: 'text', text: block }] }]);
});

it('adds no system message for a model that takes none', () => {
  const model = { provider: 'vllm.chat', modelId: 'google/gemma-3-27b-it' };
  expect(place({ model, prompt: [user('Help.')] }).prompt).toEqual([user(`Help.\n\n${block}`)]);
});

it.each([
  ['anthropic.messages', 'claude-sonnet-4-5', true],
  ['vertex.anthropic.messages', 'claude-sonnet-4-5', true],
  ['gateway', 'anthropic/claude-sonnet-4.5', true],
  ['litellm.chat', 'claude-sonnet-4-5', false],
  ['openrouter', 'anthropic/claude-sonnet-4.5', false],
])('on %s, %s, stays apart with a cache mark: %s', (provider, modelId, isApart) => {
  const marked = { ...system(block), providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } } };
  const { prompt } = place({ model: { provider, modelId }, prompt: [system('One.'), user('Help.')] });
  expect(prompt.slice(0, -1)).toEqual(isApart ? [system('One.'), marked] : [system(`One.\n\n${block}`)]);
});

it.each(['system', 'user'] as const)('goes in the instructions of a held conversation (%s placement)', (placement) => {
  const prompt = [system('One.'), user('Help.')];
  const providerOptions = { openai: { user: 'ann', instructions: `Two.\n\n${oldBlock}` }, other: { size: 1 } };
  expect(place({ model: responses, prompt, providerOptions }, placement)).toEqual({
    prompt,
    providerOptions: { openai: { user: 'ann', instructions: `Two.\n\n${block}` }, other: { size: 1 } },
  });
});
