import type { Usage } from '@ace/core';
import { isRecord } from './is-record.ts';

/** Later versions of the model specification break each count down. */
function totalOf(count: unknown): number | undefined {
  const total = isRecord(count) ? count.total : count;
  return typeof total === 'number' ? total : undefined;
}

export const usageOf = (usage: { inputTokens?: unknown; outputTokens?: unknown } | undefined): Usage => ({
  inputTokens: totalOf(usage?.inputTokens),
  outputTokens: totalOf(usage?.outputTokens),
});
