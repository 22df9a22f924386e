import type { Run } from '@ace/core';
import { isPlaybookText, placeBlock } from '@ace/core/adapter';
import { type CallParams, type ModelName, type PromptMessage, partsOf } from './protocol.ts';

export function injectBlock<Params extends CallParams>(params: Params, run: Run, model: ModelName): Params {
  return { ...params, prompt: placeBlock({ ...params, model }, run) };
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
