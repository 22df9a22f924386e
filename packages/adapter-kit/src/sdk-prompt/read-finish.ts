import type { ModelReply, Usage } from '@ace/core';
import type { ProviderData } from './types.ts';

type Count = number | undefined;
type Tokens = Count | { total?: Count; noCache?: Count; cacheRead?: Count };

/** How a reply ended, in the language model specifications v2, v3 and v4. */
export interface Finish {
  finishReason?: string | { unified: string } | undefined;
  usage?: { inputTokens?: Tokens; outputTokens?: Tokens; cachedInputTokens?: Count } | undefined;
  providerMetadata?: ProviderData | undefined;
}

const finishReasons = new Map<string | undefined, ModelReply['finishReason']>([
  ['stop', 'stop'],
  ['length', 'length'],
  ['content-filter', 'refusal'],
]);

export const finishReasonOf = ({ finishReason }: Finish): string | undefined =>
  typeof finishReason === 'string' ? finishReason : finishReason?.unified;

const partsOf = (tokens: Tokens): Exclude<Tokens, Count> =>
  typeof tokens === 'number' ? { total: tokens } : { ...tokens };

export function usageOf({ usage, providerMetadata }: Finish): Usage {
  const { total, noCache, cacheRead = usage?.cachedInputTokens } = partsOf(usage?.inputTokens);
  // Anthropic's provider for AI SDK 5 leaves cache reads and writes out of the total. Later ones report `noCache`.
  const cacheWrite = providerMetadata?.anthropic?.cacheCreationInputTokens;
  const leftOut = cacheWrite !== undefined && noCache === undefined ? Number(cacheWrite) + (cacheRead ?? 0) : 0;
  return {
    inputTokens: total === undefined ? undefined : total + leftOut,
    cachedTokens: cacheRead,
    outputTokens: partsOf(usage?.outputTokens).total,
  };
}

/** All of a learner's reply but its text. */
export const endingOf = (finish: Finish): Omit<ModelReply, 'text'> => ({
  usage: usageOf(finish),
  finishReason: finishReasons.get(finishReasonOf(finish)) ?? 'other',
  refusalCategory: Object(finish.providerMetadata?.anthropic?.stopDetails).category,
});
