import { hasRoomForCacheMark } from '@ace/core/adapter';
import {
  type CallParams,
  isRecord,
  type ModelName,
  type PromptMessage,
  type ProviderData,
  partsOf,
} from './protocol.ts';

/** The options that mark the block for Anthropic's cache, if they cost the app nothing. */
export function cacheMark(
  params: CallParams,
  following: PromptMessage[],
  model: ModelName,
): { providerOptions?: ProviderData } {
  if (!/anthropic|claude/i.test(`${model.provider} ${model.modelId}`)) return {};
  const used = [params, ...(params.tools ?? []), ...params.prompt.flatMap(holdersIn)].flatMap(marksOn);
  const later = [params, ...following.flatMap(holdersIn)].flatMap(marksOn);
  if (!hasRoomForCacheMark(used, later)) return {};
  return { providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } } };
}

/**
 * A mark on a message falls on its last part. Left there it would slide onto the block, which the next turn does
 * not repeat, and the conversation would never be read from the cache.
 */
export function keepMarkInPlace(message: PromptMessage): PromptMessage {
  const { cacheControl, cache_control, ...others } = message.providerOptions?.anthropic ?? {};
  const mark = cacheControl ?? cache_control;
  const parts = partsOf(message);
  const last = parts.at(-1);
  if (!mark || !last) return message;
  const anthropic = { ...(marksOn(last).length === 0 && { cacheControl: mark }), ...last.providerOptions?.anthropic };
  return {
    ...message,
    content: parts.with(-1, { ...last, providerOptions: { ...last.providerOptions, anthropic } }),
    providerOptions: { ...message.providerOptions, anthropic: others },
  };
}

function holdersIn(message: PromptMessage): unknown[] {
  const parts = partsOf(message);
  const outputs = parts.flatMap(({ output }) => [output, output?.type === 'content' ? output.value : []].flat());
  return [message, ...parts, ...outputs];
}

function marksOn(holder: unknown): Record<string, unknown>[] {
  if (!isRecord(holder) || !isRecord(holder.providerOptions)) return [];
  return Object.values(holder.providerOptions)
    .filter(isRecord)
    .map((options) => options.cacheControl ?? options.cache_control)
    .filter(isRecord)
    .slice(0, 1);
}
