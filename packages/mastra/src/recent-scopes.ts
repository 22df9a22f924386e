import type { Ace, Scope } from '@ace/core';

const maxRuns = 10_000;
const scopes = new WeakMap<Ace, Map<string, Scope>>();

/** A scorer is shown only a flattened copy of the request context, from which the scope cannot be worked out again. */
export function rememberScope(ace: Ace, runId: string, scope: Scope): void {
  const recent = scopes.get(ace) ?? new Map<string, Scope>();
  scopes.set(ace, recent.set(runId, scope));
  const [oldest] = recent.keys();
  if (recent.size > maxRuns && oldest !== undefined) recent.delete(oldest);
}

export const recentScope = (ace: Ace, runId: string): Scope | undefined => scopes.get(ace)?.get(runId);
