import type { Run } from '@ace/core';
import { isPlaybookText, placeBlock } from '@ace/core/adapter';
import type { ProcessLLMRequestArgs } from '@mastra/core/processors';
import { isReminder } from './conversation.ts';

export type Prompt = ProcessLLMRequestArgs['prompt'];
type UserMessage = Extract<Prompt[number], { role: 'user' }>;

/** The parts of a request outside its prompt that may hold cache marks. */
export interface Settings {
  providerOptions?: unknown;
  tools?: Record<string, unknown> | undefined;
}

/** The run's block replaces one that the prompt already holds, as a sub-agent's does. */
export function injectBlock(
  { prompt, model }: Pick<ProcessLLMRequestArgs, 'prompt' | 'model'>,
  run: Run,
  settings: Settings = {},
): Prompt {
  if (run.playbookText === '') return prompt;
  return placeBlock({ ...settings, model, prompt: withoutBlocks(prompt), isFromUser }, run);
}

const isFromUser = (message: Prompt[number]): boolean =>
  message.role === 'user' && !message.content.every((part) => part.type === 'text' && isReminder(part.text));

function withoutBlocks(prompt: Prompt): Prompt {
  const isOwn = (part: UserMessage['content'][number], index: number): boolean =>
    index === 0 || part.type !== 'text' || !isPlaybookText(part.text);
  return prompt
    .filter((message) => message.role !== 'system' || !isPlaybookText(message.content))
    .map((message) => (message.role === 'user' ? { ...message, content: message.content.filter(isOwn) } : message));
}
