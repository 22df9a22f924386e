import type { Policy } from '../../options.ts';
import { isAbove, isWithin, pathTo, scopeKey } from '../../playbook/scope.ts';
import type { Scope } from '../../playbook/types.ts';
import { sum } from '../../stats/intervals.ts';
import { tokensToday } from '../../stats/spending.ts';
import type { Runs } from '../../store/runs.ts';
import { dayMs } from '../../timers.ts';
import { type DigestParts, Digests } from './digests.ts';
import { resultsOf } from './tenants.ts';
import type { ScopeCounts, ScopeQuery, Survey } from './types.ts';
import { unmatchedIn } from './unmatched.ts';

interface Parts extends DigestParts {
  runs: Runs;
  readPolicy(): Promise<{ inForce: Policy }>;
}

const few = 5;
const rollbackNewsMs = 7 * dayMs;

/** A scope comes just before those below it, and tenant 2 before tenant 10. */
function byName(a: Scope, b: Scope): number {
  const depth = a.findIndex((part, index) => part !== b[index]);
  const [ours, theirs] = [a[depth], b[depth]];
  if (ours === undefined || theirs === undefined) return a.length - b.length;
  return collator.compare(ours, theirs) || (ours < theirs ? -1 : 1);
}
const collator = new Intl.Collator('en', { numeric: true });

function pageOf(scopes: Scope[], { query = '', offset, limit }: ScopeQuery): { page: Scope[]; total: number } {
  const plain = (name: string): string => name.toLowerCase().replace(/\s*\/\s*/g, '/');
  const wanted = plain(query.trim());
  const found = scopes.filter((scope) => plain(scope.join('/')).includes(wanted));
  return { page: found.sort(byName).slice(offset, offset + limit), total: found.length };
}

/** The scopes that have any of something, those with the most first. */
function ranked(all: ScopeCounts[], amountOf: (counts: ScopeCounts) => number): ScopeCounts[] {
  return all.filter(amountOf).sort((a, b) => amountOf(b) - amountOf(a) || byName(a.scope, b.scope));
}

export function createSurvey(parts: Parts): Survey {
  const { store, name, runs, documents, readPolicy } = parts;
  const digests = new Digests(parts);
  const countsWithin = async (upper: Scope): Promise<ScopeCounts[]> =>
    (await digests.within(upper)).map(({ counts }) => counts);

  /** With those between, which may hold nothing themselves. */
  async function scopesWithin(upper: Scope): Promise<Scope[]> {
    const all = [upper, ...(await store.listScopes(name)).flatMap(pathTo)].filter((scope) => isWithin(scope, upper));
    return [...new Map(all.map((scope) => [scopeKey(scope), scope])).values()];
  }

  async function isBudgetSpent(): Promise<boolean> {
    const { dailyTokenBudget } = (await readPolicy()).inForce;
    return dailyTokenBudget !== null && (await tokensToday(documents)) >= dailyTokenBudget;
  }

  return {
    async today(scope) {
      const [all, newest, failedRuns, unmatched, isSpent] = await Promise.all([
        digests.within(scope),
        runs.list({ scope, includeBelow: true, limit: 1 }),
        runs.count({ scope, includeBelow: true, status: 'failed' }),
        unmatchedIn(documents, scope, () => scopesWithin(scope)),
        isBudgetSpent(),
      ]);
      const counts = all.map((digest) => digest.counts);
      const waiting = ranked(counts, ({ proposals, conflicts }) => proposals + conflicts);
      return {
        hasRuns: newest.length > 0,
        hasLessons: counts.some(({ lessons }) => lessons > 0),
        review: {
          proposals: sum(waiting.map(({ proposals }) => proposals)),
          conflicts: sum(waiting.map(({ conflicts }) => conflicts)),
          scopeCount: waiting.length,
          scopes: waiting.slice(0, few),
        },
        failedRuns,
        unmatched,
        isBudgetSpent: isSpent,
        rollbacks: all
          .flatMap(({ counts: { scope }, rollbacks }) => rollbacks.map((rollback) => ({ scope, ...rollback })))
          .filter(({ at }) => at > Date.now() - rollbackNewsMs)
          .sort((a, b) => b.at - a.at)
          .slice(0, few)
          .map(({ at, ...rollback }) => ({ ...rollback, createdAt: new Date(at).toISOString() })),
      };
    },

    async scopes(upper, query) {
      const { page, total } = pageOf(await scopesWithin(upper), query);
      const known = new Map((await countsWithin(upper)).map((counts) => [scopeKey(counts.scope), counts]));
      const scopes = page.map(async (scope) => ({
        ...(known.get(scopeKey(scope)) ?? { scope, lessons: 0, proposals: 0, conflicts: 0 }),
        runs: await runs.count({ scope }),
      }));
      return { scopes: await Promise.all(scopes), total };
    },

    async tenants(upper, { days, ...query }) {
      const [within, all, { inForce }] = await Promise.all([scopesWithin(upper), countsWithin(upper), readPolicy()]);
      const oneDown = within.filter(({ length }) => length === upper.length + 1);
      const { page, total } = pageOf(oneDown, query);
      const tenants = page.map(async (tenant) => ({
        ...(await resultsOf(documents, tenant, { days, holdout: inForce.holdout })),
        lessons: sum(all.map(({ scope, lessons }) => (isWithin(scope, tenant) ? lessons : 0))),
      }));
      return { tenants: await Promise.all(tenants), total };
    },

    async elsewhere(upper) {
      const all = await digests.within(upper);
      const below = all.map(({ counts }) => counts).filter(({ scope }) => isAbove(upper, scope));
      const filled = ranked(below, ({ lessons }) => lessons);
      const hasOwnLessons = all.some((digest) => digest.hasOwnLessons);
      return { scopes: filled.slice(0, few), scopeCount: filled.length, hasOwnLessons };
    },

    conflicted: async (upper) =>
      (await countsWithin(upper)).flatMap(({ scope, conflicts }) => (conflicts > 0 ? [scope] : [])).sort(byName),

    otherNames: async () => ((await store.listNames?.()) ?? []).filter((other) => other !== name).sort(),
  };
}
