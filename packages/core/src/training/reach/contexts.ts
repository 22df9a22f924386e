import type { Incoming } from '../../playbook/adopt.ts';
import type { Chain } from '../../playbook/chain.ts';
import { maxContextLength, maxContexts } from '../../playbook/operation-schema.ts';
import { trimText } from '../../playbook/text.ts';
import type { Change, Entry, Scope } from '../../playbook/types.ts';
import { isLabel } from '../../roles/prompts/compact.ts';
import type { RunRecord } from '../../runs/types.ts';
import { casesOf } from '../../search/exceptions.ts';
import { contextsOf } from '../../search/ranking.ts';
import type { KnownRun } from '../../trials/standard.ts';
import type { Copy } from '../copy.ts';

export const takesContexts = ({ origin, locked }: Entry): boolean => origin === 'learned' && !locked;

/** Two tasks can have the same number, letter or "yes" for an answer by chance. */
export const labelOf = ({ standard: { kind, text } }: KnownRun): string | undefined =>
  kind === 'expected' && isLabel(text) && /\p{L}{2}/u.test(text) && !/^\W*(?:yes|no|true|false)\W*$/i.test(text)
    ? text
    : undefined;

export function contextsWith(entry: Entry, inputs: string[]): string[] {
  const added = inputs.flatMap((input) => trimText(input, maxContextLength) || []);
  return [...new Set([...contextsOf(entry), ...added])].slice(0, maxContexts);
}

/**
 * Gives each bullet the inputs that taught it, since `select` finds a lesson better by those and its text than by its
 * text alone. Live learning does not: there the inputs are end users' words, and must expire with their runs.
 */
export async function addContexts(copy: Copy, scope: Scope, runs: RunRecord[]): Promise<void> {
  if (!copy.settings.select) return;
  const inputs = new Map(runs.map(({ id, input = '' }) => [id, input]));
  const operations = (await copy.cache.fresh(scope)).ownActive().flatMap((entry) => {
    const contexts = contextsWith(
      entry,
      entry.sources.flatMap((id) => inputs.get(id) ?? []),
    );
    if (!takesContexts(entry) || contexts.length <= contextsOf(entry).length) return [];
    return { operation: { type: 'update', id: entry.id, metadata: { ...entry.metadata, contexts } } };
  });
  if (operations.length > 0) await copy.writer.apply(scope, { operations }, { source: 'trained' });
}

type Lent = Pick<Incoming, 'inputs' | 'lenderIds'>;

const textsAddedBy = ({ before, after }: Change): string[] =>
  before?.content === after.content ? casesOf(after).filter((text) => !casesOf(before).includes(text)) : [];

/** Gives, for a bullet, the inputs that it took from runs between these two states. */
export async function lentInputs(copy: Copy, start: Chain, end: Chain): Promise<(bullet: Incoming) => Lent> {
  const changes = (await copy.playbooks.history(start.scope, { after: start.state.revision }))
    .filter(({ revision }) => revision <= end.state.revision)
    .flatMap((revision) => revision.changes);
  const byBullet = Map.groupBy(changes, ({ after }): string | undefined => after.id);
  return ({ id, combined = [] }) => {
    const inputs = (byBullet.get(id) ?? []).flatMap((change) =>
      (change.runIds ?? []).flatMap((runId) => textsAddedBy(change).map((text) => ({ runId, text }))),
    );
    const writers = [id, ...combined]
      .flatMap((each) => byBullet.get(each) ?? [])
      .flatMap((change) => (textsAddedBy(change).length === 0 && change.runIds) || []);
    return { inputs, lenderIds: inputs.map(({ runId }) => runId).filter((runId) => !writers.includes(runId)) };
  };
}
