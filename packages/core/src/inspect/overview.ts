import type { Ace } from '../ace.ts';
import { inspect } from '../internals.ts';
import type { AceOptions } from '../options.ts';
import { headingTokens } from '../playbook/render.ts';
import { parseScope } from '../playbook/scope.ts';
import { entryTokens } from '../playbook/state.ts';
import { hashOf } from '../playbook/text.ts';
import type { Bullet, Scope } from '../playbook/types.ts';
import { type Effect, effectOf } from '../trials/effect.ts';

export interface Overview {
  revision: number;
  /** Inherited ones first, with their status and votes as this scope sees them. */
  bullets: (Bullet & { tokens: number; effect: Effect | undefined })[];
  /** What the scope's own active bullets take of `maxPlaybookTokens`. */
  tokens: number;
  /** Absent until a policy sets it. */
  maxPlaybookTokens: number | undefined;
  maxBullets: number | undefined;
  /** Absent unless the sections are fixed. */
  sections: string[] | undefined;
}

/** A scope's bullets against its limits. `includeRetired` adds those that this scope has retired, and can restore. */
export async function overviewOf(ace: Ace, scope: Scope, { includeRetired = false } = {}): Promise<Overview> {
  const { cache, policy } = inspect(ace);
  const [chain, { inForce }] = await Promise.all([cache.fresh(parseScope(scope)), policy.read()]);
  const { state } = chain;
  const retired = includeRetired ? [...state.entries.values()].filter(({ status }) => status === 'retired') : [];
  const entries = new Set([...chain.visible(), ...retired.flatMap(({ id }) => chain.find(id) ?? [])]);
  return {
    revision: state.revision,
    bullets: [...entries].map((entry) => ({
      ...chain.bullet(entry),
      tokens: entryTokens(entry),
      effect: effectOf(chain, entry),
    })),
    tokens: state.index.size.bullets === 0 ? 0 : headingTokens + state.index.size.tokens,
    maxPlaybookTokens: inForce.maxPlaybookTokens ?? undefined,
    maxBullets: inForce.maxBullets ?? undefined,
    sections: inForce.sections ?? undefined,
  };
}

/** Changes whenever the overview may have, whichever process wrote. It costs one small query for each level of scope, and one more. */
export async function versionOf(ace: Ace, scope: Scope): Promise<string> {
  const { cache, policy } = inspect(ace);
  const [{ ancestors, state }, { inForce }] = await Promise.all([cache.fresh(parseScope(scope)), policy.read()]);
  return [...[...ancestors, state].map(({ version }) => version), hashOf(JSON.stringify(inForce))].join('.');
}

export function learningModeOf(ace: Ace): NonNullable<AceOptions['learning']> {
  return inspect(ace).settings.learning;
}
