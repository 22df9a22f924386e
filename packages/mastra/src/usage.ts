import type { Usage } from '@ace/core';

/** Later versions of the model specification break each count down. */
export function usageOf(usage: object | undefined): Usage {
  const { inputTokens, outputTokens, cachedInputTokens } = Object(usage);
  const [input, output] = [inputTokens, outputTokens].map((count) =>
    typeof count === 'number' ? count : count?.total,
  );
  return { inputTokens: input, cachedTokens: inputTokens?.cacheRead ?? cachedInputTokens, outputTokens: output };
}
