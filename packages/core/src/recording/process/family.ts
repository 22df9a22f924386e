import { isWithin, scopeKey } from '../../playbook/scope.ts';
import { maxChildren, type RunPatch } from '../../runs/record.ts';
import { toText } from '../../runs/text.ts';
import type { RunAddress, Step } from '../../runs/types.ts';
import { ownerKeysOf } from '../../store/traces.ts';
import { dropOld, type Orphan, type Relative, thisProcess } from './shared.ts';

// Most hosts do not say which tool has made a call. A run is taken for a tool's child if it began while the tool ran,
// and the tool gave it its input or returned its answer. That is good enough to pass feedback on, but not to hand out
// a tenant's lessons, so such a child keeps the scope that it named.

/** Shorter texts, such as "OK", meet by chance. */
const minMatchLength = 12;
/** A tool's argument that is shorter may be a common phrase, and has to be the whole input. */
const minQuoteLength = 40;
const matchLength = 200;

/** A text passes through JSON and templates, so letters and digits alone are compared. */
export const plain = (text: unknown, maxLength: number): string =>
  String(text ?? '')
    .slice(0, maxLength)
    .replace(/\\[nrt]|[^\p{L}\p{N}]/gu, '');

export const withChild =
  (child: RunAddress): RunPatch =>
  (run) => {
    const { children = [] } = run;
    const isKnown = children.some(({ name, runId }) => name === child.name && runId === child.runId);
    return isKnown ? run : { ...run, children: [...children, child].slice(-maxChildren) };
  };

export const withCallees =
  (names: Set<string>): RunPatch =>
  (run) => ({ ...run, mayHaveCalled: [...new Set([...(run.mayHaveCalled ?? []), ...names])] });

export const withOwners = (owners: Relative[]): RunPatch => {
  const keys = owners.flatMap(({ address, userId }) => ownerKeysOf(address.scope, userId));
  return (run) => ({ ...run, mayBelongTo: [...new Set([...(run.mayBelongTo ?? []), ...keys])] });
};

const isScoped = ({ address }: Relative): boolean => address.scope.length > 0;

export function startWaiting(run: Relative, toolInputs: unknown[]): void {
  run.toolInputs = toolInputs;
  const { waiting } = thisProcess();
  dropOld(waiting);
  waiting.add(run);
}

export const isWaitingHere = (runId: string): boolean =>
  [...thisProcess().waiting].some(({ address }) => address.runId === runId);

/** What a new run that named no scope or no user must note of those whose tools may have made it. */
export function possibleOwnersOf({ address, isUnscoped, userId, order }: Relative): RunPatch | undefined {
  if (!isUnscoped && userId !== undefined) return undefined;
  const { waiting } = thisProcess();
  dropOld(waiting);
  const earlier = [...waiting].filter((other) => other.order < order);
  const owners = isUnscoped ? earlier.filter(isScoped) : [];
  if (owners.length === 0) {
    const mayHaveUser = userId === undefined && earlier.some((other) => other.userId !== undefined);
    return mayHaveUser ? (run) => ({ ...run, mayHaveUser }) : undefined;
  }
  for (const owner of owners) {
    if (owner.address.name !== address.name) owner.mayHaveCalled = (owner.mayHaveCalled ?? new Set()).add(address.name);
  }
  // Many runs share a tenant, and a key costs a digest.
  const distinct = new Map(owners.map((owner) => [JSON.stringify([owner.address.scope, owner.userId]), owner]));
  return withOwners([...distinct.values()]);
}

/** Offers a run that has answered to the tools that are running. */
export function offerAsChild(run: Relative, input: string, output: string, write: (patch: RunPatch) => void): void {
  const { waiting, orphans } = thisProcess();
  if (waiting.size === 0) return;
  dropOld(orphans);
  orphans.add({
    ...run,
    input: plain(input, 4000),
    output: plain(output, matchLength),
    adopt(parent) {
      const noteOwner = run.isUnscoped && isScoped(parent) ? withOwners([parent]) : undefined;
      write((stored) => ({
        ...(noteOwner?.(stored) ?? stored),
        parent: parent.address,
        userId: stored.userId ?? parent.userId,
      }));
    },
  });
}

function isSameAgent({ address, agent }: Relative, other: Relative): boolean {
  const alike = (['instructions', 'toolNames'] as const).filter((key) => agent[key] === other.agent[key]);
  return address.name === other.address.name && (alike.length === 2 || alike.some((key) => agent[key] !== ''));
}

function mayBeChild(child: Orphan, parent: Relative): boolean {
  const { scope } = child.address;
  const isSameTenant =
    child.isUnscoped ||
    scopeKey(scope) === scopeKey(parent.address.scope) ||
    (isScoped(parent) && isWithin(scope, parent.address.scope));
  return (
    child.order > parent.order &&
    !isSameAgent(child, parent) &&
    isSameTenant &&
    (child.userId ?? parent.userId) === parent.userId &&
    (child.conversationId ?? parent.conversationId) === parent.conversationId
  );
}

/** Whether one of the texts among the arguments of the run's tools is the child's input, or a good part of it. */
const gaveInput = ({ toolInputs }: Relative, { input }: Orphan): boolean =>
  toolInputs
    .flatMap((given) => toText(given, 20_000).split(/(?<!\\)"/))
    .map((text) => plain(text, matchLength))
    .some((text) =>
      text.length >= minQuoteLength ? input.includes(text) : text.length >= minMatchLength && text === input,
    );

/** The run's tools have answered, with these snapshots. Gives the children that they made. In doubt, a run is nobody's. */
export function stopWaiting(parent: Relative, steps: Step[]): RunAddress[] {
  const { waiting, orphans } = thisProcess();
  const candidates = waiting.delete(parent) ? [...orphans].filter((orphan) => mayBeChild(orphan, parent)) : [];
  const tools = candidates.length > 0 ? steps.filter((step) => step.type === 'tool') : [];
  const results = tools.map(({ output, error }) => plain(output ?? error, 20_000));
  const children = candidates.filter((child) => {
    const { output } = child;
    const isReturned = output.length >= minMatchLength && results.some((result) => result.includes(output));
    const isAsked = gaveInput(parent, child);
    if (!isReturned && !isAsked) return false;
    const rivals = [...waiting].filter((other) => mayBeChild(child, other));
    const hasTwin = candidates.some((other) => other !== child && other.output === output);
    child.isContested ||= rivals.some((rival) => gaveInput(rival, child) || (isReturned && hasTwin && !isAsked));
    return !child.isContested || (isReturned && !hasTwin);
  });
  for (const child of children) {
    orphans.delete(child);
    child.adopt(parent);
  }
  if (waiting.size === 0) orphans.clear();
  return children.map(({ address }) => address);
}
