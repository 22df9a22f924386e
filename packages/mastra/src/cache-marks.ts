import { hasRoomForCacheMark } from '@ace/core/adapter';
import type { ProcessLLMRequestArgs } from '@mastra/core/processors';
import { isRecord } from './is-record.ts';

export type Prompt = ProcessLLMRequestArgs['prompt'];
export type UserMessage = Extract<Prompt[number], { role: 'user' }>;

/** The parts of a request outside its prompt that may hold marks. */
export interface Settings {
  providerOptions?: unknown;
  tools?: Record<string, unknown> | undefined;
}

/** What marks a block that goes in before `prompt[index]` for Anthropic's cache, if that costs the app nothing. */
export function cacheMark(prompt: Prompt, index: number, settings: Settings): Pick<UserMessage, 'providerOptions'> {
  const all = [settings, ...Object.values(settings.tools ?? {}), ...prompt.flatMap(holdersIn)].flatMap(marksOn);
  const following = [settings, ...prompt.slice(index).flatMap(holdersIn)].flatMap(marksOn);
  if (!hasRoomForCacheMark(all, following)) return {};
  return { providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } } };
}

/** A mark on a message falls on its last part. It must not slide onto the block, which the next turn does not repeat. */
export function keepMarkInPlace(message: UserMessage): UserMessage {
  const { cacheControl, cache_control, ...others } = message.providerOptions?.anthropic ?? {};
  const mark = cacheControl ?? cache_control;
  const last = message.content.at(-1);
  if (!mark || !last) return message;
  const anthropic = { ...(marksOn(last).length === 0 && { cacheControl: mark }), ...last.providerOptions?.anthropic };
  return {
    ...message,
    content: message.content.with(-1, { ...last, providerOptions: { ...last.providerOptions, anthropic } }),
    providerOptions: { ...message.providerOptions, anthropic: others },
  };
}

const holdersIn = (message: Prompt[number]): unknown[] => [message, message.content].flat();

function marksOn(holder: unknown): Record<string, unknown>[] {
  if (!isRecord(holder) || !isRecord(holder.providerOptions)) return [];
  return Object.values(holder.providerOptions)
    .filter(isRecord)
    .map((options) => options.cacheControl ?? options.cache_control)
    .filter(isRecord)
    .slice(0, 1);
}
