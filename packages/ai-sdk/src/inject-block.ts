import type { Run } from '@ace/core';
import { isPlaybookText } from '@ace/core/adapter';
import { cacheMark, keepMarkInPlace } from './cache-marks.ts';
import { type CallParams, type ModelName, type PromptMessage, partsOf } from './protocol.ts';
import { replayedThinking } from './thinking.ts';

export function injectBlock<Params extends CallParams>(params: Params, run: Run, model: ModelName): Params {
  const { prompt } = params;
  const text = run.playbookText;
  if (text === '') return params;

  const userIndex = run.placement === 'user' ? carrierIndex(prompt) : -1;
  const user = prompt[userIndex];
  if (user) {
    const message = keepMarkInPlace(user);
    const block = { type: 'text', text, ...cacheMark(params, prompt.slice(userIndex + 1), model) };
    return { ...params, prompt: prompt.with(userIndex, { ...message, content: [...partsOf(message), block] }) };
  }

  // Any later, and Google refuses the request.
  const firstOther = prompt.findIndex(({ role }) => role !== 'system');
  const index = firstOther === -1 ? prompt.length : firstOther;
  const block = { role: 'system', content: text, ...cacheMark(params, prompt.slice(index), model) };
  return { ...params, prompt: prompt.toSpliced(index, 0, block) };
}

/** Whether an outer adapter has added a block. A message's first part is the user's own text, whatever it says. */
export function holdsBlock(prompt: PromptMessage[]): boolean {
  return prompt.some((message) => {
    if (message.role === 'system') return typeof message.content === 'string' && isPlaybookText(message.content);
    return (
      message.role === 'user' && partsOf(message).some(({ text = '' }, index) => index > 0 && isPlaybookText(text))
    );
  });
}

/** The latest user message, or the one that carried the block when the first replayed thinking was signed. */
function carrierIndex(prompt: PromptMessage[]): number {
  const thinking = prompt.findIndex((message) => replayedThinking(message).length > 0);
  return prompt.findLastIndex(({ role }, index) => role === 'user' && (thinking === -1 || index < thinking));
}
