import type { Consolidation } from '../ace-playbook.ts';
import type { PlaybookWriter, Written } from '../editing/playbook-writer.ts';
import { nothingMerged } from '../editing/playbook-writer.ts';
import { pacer } from '../pacer.ts';
import type { Chain } from '../playbook/chain.ts';
import { factsOf } from '../playbook/compare.ts';
import { merge } from '../playbook/merge.ts';
import { contentSchema } from '../playbook/operation-schema.ts';
import { tokensOf } from '../playbook/render.ts';
import { entryProfile, entryTokens, isPersons } from '../playbook/state.ts';
import type { Entry, Evidence, Scope } from '../playbook/types.ts';
import { coverage, mayContradict } from '../review/likeness.ts';
import type { Roles } from '../roles/roles.ts';
import { screenLesson } from '../safety/screen.ts';
import { missingFrom, particularsOf } from '../safety/terms.ts';
import { Testimony } from '../safety/testimony.ts';
import { contextsOf } from '../search/ranking.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { KnownRuns } from './known-runs.ts';
import type { KnownRun } from './standard.ts';
import { Trial, type TrialParts } from './trial.ts';
import { Allowance } from './types.ts';

export interface ConsolidateParts extends TrialParts {
  cache: PlaybookCache;
  knownRuns(scope: Scope): KnownRuns;
  writer: PlaybookWriter;
  rolesFor(scope: Scope): Roles;
}

const [minGroup, maxGroup] = [3, 8];
const minLikeness = 0.5;

function areCasesOfOneRule(a: Entry, b: Entry): boolean {
  const [ours, theirs] = [entryProfile(a), entryProfile(b)];
  const [one, other] = [factsOf(ours).conclusion, factsOf(theirs).conclusion];
  if (one !== undefined && one === other) return true;
  const namesSame =
    `${factsOf(ours).identifiers.filter((name) => name.includes('_'))}` ===
    `${factsOf(theirs).identifiers.filter((name) => name.includes('_'))}`;
  return (
    namesSame && Math.min(coverage(ours, theirs), coverage(theirs, ours)) >= minLikeness && !mayContradict(ours, theirs)
  );
}

/** A rule that is merged again and again drifts from its runs, so each is merged once. */
async function groupsIn(chain: Chain): Promise<Entry[][]> {
  const narrow = chain
    .ownActive()
    .filter((entry) => !isPersons(entry) && entry.sources.length > 0 && entry.combined.length < minGroup - 1);
  const groups: Entry[][] = [];
  const pause = pacer();
  for (const entry of narrow) {
    const group = groups.find((each) => each.length < maxGroup && areCasesOfOneRule(each[0] as Entry, entry));
    if (group) group.push(entry);
    else groups.push([entry]);
    await pause();
  }
  return groups.filter(({ length }) => length >= minGroup);
}

/** The evidence for the rule, or why it may not stand in for the bullets. */
async function tryRule(
  parts: ConsolidateParts,
  chain: Chain,
  known: KnownRuns,
  { group, sources, content }: { group: Entry[]; sources: KnownRun[]; content: string },
): Promise<Evidence | string> {
  const [oldest] = group as [Entry];
  if (!contentSchema.safeParse(content).success) return 'the Curator found no one rule in them';
  if (tokensOf({ ...oldest, content }) >= group.reduce((sum, entry) => sum + entryTokens(entry), 0))
    return 'the merged lesson is no shorter';
  const testimony = new Testimony(sources.map(({ run }) => run));
  const suspects = [...particularsOf(content), ...testimony.privateIn(content, { wholeErrors: false })];
  if (missingFrom(group.map((entry) => entry.content).join('\n'), suspects).length > 0) {
    return 'the merged lesson holds a name or a number that the others do not';
  }
  const screened = screenLesson(content, testimony.trusted);
  if (screened) return screened;

  const change = {
    content,
    section: oldest.section,
    removedIds: group.map(({ id }) => id),
    contexts: contextsOf(oldest),
  };
  const trial = new Trial(parts, chain, new Allowance(Number.POSITIVE_INFINITY));
  for (const source of sources) {
    if (!(await trial.with(change, source))?.passes) return `the merged lesson does not pass on run ${source.run.id}`;
  }
  const sourceIds = sources.map(({ run }) => run.id);
  const { kept, broken } = await trial.onOthers(
    change,
    await known.near(content, ({ run }) => !sourceIds.includes(run.id)),
  );
  if (broken[0]) return `the merged lesson breaks run ${broken[0].run.id}`;
  return { verdict: 'passed', fixed: [], kept: [...sourceIds, ...kept], broken: [] };
}

function commit(
  { writer }: ConsolidateParts,
  scope: Scope,
  group: Entry[],
  content: string,
  trial: Evidence,
): Promise<Written> {
  const runIds = [...new Set(group.flatMap(({ sources }) => sources))];
  const operation = { type: 'combine', ids: group.map(({ id }) => id), content };
  return writer.write(scope, {
    source: 'learned',
    runIds,
    async edit(draft, review) {
      const isAsTried = (tried: Entry): boolean => {
        const now = draft.find(tried.id);
        return (
          draft.isActive(tried.id) && now?.changedIn === tried.changedIn && `${now.sources}` === `${tried.sources}`
        );
      };
      if (!group.every(isAsTried))
        return { ...nothingMerged(), rejected: [{ operation, reason: 'a lesson changed meanwhile' }] };
      return merge(draft, { operations: [{ operation, runIds, trial }] }, await review.gate([content]));
    },
  });
}

/** Merges each group of narrow lessons into one rule, where that passes on every run that taught them. */
export async function consolidate(
  parts: ConsolidateParts,
  scope: Scope,
): Promise<{ consolidations: Consolidation[]; written: Written[] }> {
  const known = parts.knownRuns(scope);
  const [consolidations, written] = [[] as Consolidation[], [] as Written[]];
  for (const found of await groupsIn(await parts.cache.fresh(scope))) {
    const taught = await Promise.all(
      found.map(async (entry) => ({ entry, runs: await Promise.all(entry.sources.map((id) => known.read(id))) })),
    );
    const whole = taught.flatMap(({ entry, runs }) => (runs.every((run) => run !== undefined) ? { entry, runs } : []));
    if (whole.length < minGroup) {
      consolidations.push({
        ids: found.map(({ id }) => id),
        outcome: 'refused',
        reason: 'runs that taught them are no longer stored',
      });
      continue;
    }
    const group = whole.map(({ entry }) => entry);
    const content = await parts.rolesFor(scope).consolidate({
      lessons: whole.map(({ entry, runs }) => ({
        content: entry.content,
        runs: runs.slice(0, 3).map(({ run, standard }) => ({ input: run.input ?? '', outcome: standard.text })),
      })),
    });
    const sources = [...new Map(whole.flatMap(({ runs }) => runs).map((each) => [each.run.id, each])).values()];
    const evidence = await tryRule(parts, await parts.cache.fresh(scope), known, { group, sources, content });
    const result = typeof evidence === 'string' ? undefined : await commit(parts, scope, group, content, evidence);
    if (result) written.push(result);
    const reason = result ? (result.rejected[0]?.reason ?? result.proposed[0]?.reasons.join('; ')) : String(evidence);
    const outcome = result?.applied.length ? 'merged' : result?.proposed.length ? 'waiting' : 'refused';
    consolidations.push({ ids: group.map(({ id }) => id), content: content || undefined, outcome, reason });
  }
  return { consolidations, written };
}
