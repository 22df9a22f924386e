import { digestOf } from '../digest.ts';
import type { Chain } from '../playbook/chain.ts';
import { profileOf } from '../playbook/compare.ts';
import type { Draft } from '../playbook/draft.ts';
import { isAgreed } from '../playbook/sections.ts';
import type { Evidence, Operation, Proposal, ProposalRecord, Teaching } from '../playbook/types.ts';
import { coverage } from './likeness.ts';

const maxListed = 50;

export const contentOf = (operation: Operation): string | undefined =>
  'content' in operation ? operation.content : undefined;

export const sectionOf = (operation: Operation): string | undefined =>
  'section' in operation ? operation.section : undefined;

export const supportersOf = ({ teachings }: Pick<ProposalRecord, 'teachings'>): string[] => [
  ...new Set(teachings.flatMap(({ userKey }) => userKey ?? [])),
];

const runIdsOf = (teachings: Teaching[]): string[] =>
  [...new Set(teachings.flatMap(({ runIds }) => runIds))].slice(0, maxListed);

export const isServed = ({ status, teachings }: ProposalRecord): boolean =>
  status === 'waiting' && teachings.some((teaching) => teaching.isServed);

/** Whether a bullet that it would change no longer reads, or stands, as it did. */
export function isStale(
  chain: Chain,
  { operation, replaces }: Pick<ProposalRecord, 'operation' | 'replaces'>,
): boolean {
  return replaces.some(
    ({ id, content }) => chain.find(id)?.content !== content || chain.isActive(id) === (operation.type === 'restore'),
  );
}

/** The one whose words would be shared: the least private, then the one that others bear out best, then the first. */
export function leadingOf(teachings: Teaching[]): Teaching {
  const profiles = teachings.slice(0, maxListed).map(({ operation }) => profileOf(contentOf(operation) ?? ''));
  const ranked = profiles.map((profile, index) => {
    const teaching = teachings[index] as Teaching;
    const others = profiles.filter((_, other) => teachings[other]?.userKey !== teaching.userKey);
    return { teaching, borneOut: Math.max(0, ...others.map((other) => coverage(profile, other))) };
  });
  ranked.sort((a, b) => a.teaching.unconfirmed.length - b.teaching.unconfirmed.length || b.borneOut - a.borneOut);
  return (ranked[0] as (typeof ranked)[number]).teaching;
}

export const withTeachings = (record: ProposalRecord, teachings: Teaching[]): ProposalRecord => ({
  ...record,
  teachings,
  operation: leadingOf(teachings).operation,
  runIds: runIdsOf(teachings),
});

/** A heading and details reach agents too, so one user's must not ride on the support that others give to the lesson. */
export function agreedPartOf(draft: Draft, { operation, userKey }: Teaching, teachings: Teaching[]): Operation {
  const others = teachings.filter((other) => other.userKey !== userKey).map((other) => other.operation);
  const section = sectionOf(operation);
  const disputed = ['errorPattern', 'correctApproach', 'contexts'].filter((field) =>
    others.some((other) => JSON.stringify(Reflect.get(operation, field)) !== JSON.stringify(Reflect.get(other, field))),
  );
  if (section !== undefined && !others.every((other) => isAgreed(draft, section, sectionOf(other)))) {
    disputed.push('section');
  }
  return Object.fromEntries(Object.entries(operation).filter(([field]) => !disputed.includes(field))) as Operation;
}

/** Users choose these words, so the hash is one for which they cannot craft a collision. */
export const wordingOf = (operation: Operation): string => digestOf(operation).slice(0, 20);

export function readSeen(seen: string): { status: string; wording: string; isOneUsers: boolean } | undefined {
  const [, status, wording = '', mark] = /^(waiting|stale|rejected)\.([0-9a-f]{20})(\.own)?$/.exec(seen) ?? [];
  return status ? { status, wording, isOneUsers: !!mark } : undefined;
}

/** With `isOneUsers`, the record holds one user's words, which need not be those that lead. */
export function toProposal(chain: Chain, record: ProposalRecord, isOneUsers = false): Proposal {
  const { id, scope, operation, replaces, runIds, flags, doubt, supportNeeded, createdAt, updatedAt } =
    structuredClone(record);
  const support = supportersOf(record).length;
  const lack =
    support < supportNeeded
      ? [`${support} of the ${supportNeeded} users needed have taught it`]
      : flags.length === 0 && !doubt
        ? ["each of its wordings holds a name, a number or an address that only one user's runs hold"]
        : [];
  const status = record.status === 'waiting' && isStale(chain, record) ? 'stale' : record.status;
  return {
    ...{
      id,
      scope,
      status,
      operation,
      replaces,
      reasons: [...flags, ...(doubt ? [doubt.reason] : []), ...lack],
      runIds,
      support,
    },
    ...{ isServed: isServed(record), createdAt, updatedAt },
    seen: `${status}.${wordingOf(operation)}${isOneUsers ? '.own' : ''}`,
  };
}

/** The other runs are still counted. */
export function namingOnly(trial: Evidence, keep: (runId: string) => boolean): Evidence {
  const next = { ...trial, unnamed: { fixed: 0, kept: 0, broken: 0, ...trial.unnamed } };
  for (const kind of ['fixed', 'kept', 'broken'] as const) {
    next[kind] = trial[kind].filter(keep);
    next.unnamed[kind] += trial[kind].length - next[kind].length;
  }
  return Object.values(next.unnamed).some(Boolean) ? next : trial;
}
