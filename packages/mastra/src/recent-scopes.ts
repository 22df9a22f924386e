import type { Call, Scope } from '@ace/core';
import QuickLRU from 'quick-lru';

/** By run id, which is unique whichever `Ace` made it. */
const scopes = new QuickLRU<string, Scope>({ maxSize: 10_000 });

/** A scorer is shown only a flattened copy of the request context, from which the scope cannot be worked out again. */
export function rememberScope({ runId, scope }: Call, name = runId): void {
  if (name !== undefined && scope) scopes.set(name, scope);
}

/** Mastra's feedback names a trace. That stands for the latest run in it that is no sub-agent's. */
export const traceAlias = (traceId: string): string => `trace:${traceId}`;

export const recentScope = (runId = ''): Scope | undefined => scopes.get(runId);
