import type { Ace } from '../ace.ts';
import { inspect } from '../internals.ts';
import type { Policy } from '../options.ts';
import type { PolicyReport } from '../policy/keeper.ts';

/** The policy as the store has it now, and as this `Ace` applies it. Nothing is written. */
export function policyOf(ace: Ace): Promise<PolicyReport> {
  return inspect(ace).policy.read();
}

/** For a command's own needs: these hold for this `Ace` alone and, unlike options, are never stored. */
export function overridePolicy(ace: Ace, overrides: Partial<Policy>): void {
  inspect(ace).policy.override(overrides);
}
