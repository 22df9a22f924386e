import type { Usage } from '@ace/core';
import type { Finish } from './protocol.ts';

export function finishReasonOf({ finishReason }: Finish): string | undefined {
  return typeof finishReason === 'object' ? finishReason.unified : finishReason;
}

export function usageOf({ usage, providerMetadata }: Finish): Usage {
  const { inputTokens, outputTokens, cachedInputTokens } = usage ?? {};
  const input = typeof inputTokens === 'object' ? inputTokens : { total: inputTokens, cacheRead: cachedInputTokens };
  // Anthropic's provider for AI SDK 5 leaves cache reads and writes out of the total. Later ones report `noCache`.
  const cacheWrite = providerMetadata?.anthropic?.cacheCreationInputTokens;
  const leftOut =
    cacheWrite !== undefined && input.noCache === undefined ? Number(cacheWrite) + (input.cacheRead ?? 0) : 0;
  return {
    inputTokens: input.total === undefined ? undefined : input.total + leftOut,
    outputTokens: typeof outputTokens === 'object' ? outputTokens.total : outputTokens,
  };
}
