import type { Run } from '@ace/core';
import { isPlaybookText } from '@ace/core/adapter';
import type { ProcessLLMRequestArgs } from '@mastra/core/processors';
import { cacheMark, keepMarkInPlace, type Prompt, type Settings, type UserMessage } from './cache-marks.ts';
import { isReminder } from './conversation.ts';
import { thinkingAliases } from './thinking.ts';

/** The run's block replaces one that the prompt already holds, as a sub-agent's does. */
export function injectBlock(
  { prompt: given, model }: Pick<ProcessLLMRequestArgs, 'prompt' | 'model'>,
  { playbookText: text, placement }: Run,
  settings: Settings = {},
): Prompt {
  if (text === '') return given;
  const prompt = withoutBlocks(given);
  const isClaude = /anthropic|claude/i.test(`${model.provider} ${model.modelId}`);
  const markBefore = (index: number): object => (isClaude ? cacheMark(prompt, index, settings) : {});

  const userIndex = placement === 'user' ? carrierIndex(prompt) : -1;
  const carrier = prompt[userIndex];
  if (carrier?.role === 'user') {
    const message = keepMarkInPlace(carrier);
    const block = { type: 'text', text, ...markBefore(userIndex + 1) } as const;
    return prompt.with(userIndex, { ...message, content: [...message.content, block] });
  }

  // Any later, and Google refuses the request.
  const firstOther = prompt.findIndex(({ role }) => role !== 'system');
  const index = firstOther === -1 ? prompt.length : firstOther;
  return prompt.toSpliced(index, 0, { role: 'system', content: text, ...markBefore(index) });
}

function withoutBlocks(prompt: Prompt): Prompt {
  const isOwn = (part: UserMessage['content'][number], index: number): boolean =>
    index === 0 || part.type !== 'text' || !isPlaybookText(part.text);
  return prompt
    .filter((message) => message.role !== 'system' || !isPlaybookText(message.content))
    .map((message) => (message.role === 'user' ? { ...message, content: message.content.filter(isOwn) } : message));
}

/** The user's latest message, or the one that carried the block when the first replayed thinking was signed. */
function carrierIndex(prompt: Prompt): number {
  const thinking = prompt.findIndex(({ content }) => thinkingAliases(content).length > 0);
  return prompt.findLastIndex((message, index) => {
    if (message.role !== 'user' || (thinking !== -1 && index > thinking)) return false;
    return !message.content.every((part) => part.type === 'text' && isReminder(part.text));
  });
}
