import type { Ace, Scope } from '@ace/core';
import { overviewOf } from '@ace/core/inspect';
import { CliError } from '../shared/errors.ts';
import { scopeText } from '../shared/print.ts';

/** The app's limit is not in the store, and under a lower one the first lesson would prune the playbook to fit. */
export async function refuseOverLimit(ace: Ace, scopes: Iterable<Scope>): Promise<void> {
  let largest: { scope: Scope; tokens: number; limit: number } | undefined;
  for (const scope of scopes) {
    const { tokens, maxPlaybookTokens: limit } = await overviewOf(ace, scope);
    if (tokens > (largest?.tokens ?? limit)) largest = { scope, tokens, limit };
  }
  if (!largest) return;
  const { scope, tokens, limit } = largest;
  const playbook = scope.length > 0 ? `The playbook of the scope ${scopeText(scope)}` : 'The playbook';
  throw new CliError(
    [
      `${playbook} holds about ${tokens} tokens, over the limit of ${limit}, so the next change would prune it.`,
      `To keep it whole, pass --max-playbook-tokens with your app's limit: more than ${tokens}, so that new lessons fit.`,
      `To prune it, run \`ace refine --max-playbook-tokens ${limit}\`${scope.length > 0 ? ' in that scope' : ''}.`,
    ].join('\n'),
  );
}
