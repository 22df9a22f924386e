import type { Entry, Rejected } from '../../playbook/types.ts';
import { hasSucceeded } from '../../runs/feedback.ts';
import type { RunRecord } from '../../runs/types.ts';
import { contextsOf } from '../../search/ranking.ts';
import { maxNearest } from '../../trials/candidates.ts';
import type { KnownRuns } from '../../trials/known-runs.ts';
import { standardOf } from '../../trials/standard.ts';
import { isDisputed, Trial } from '../../trials/trial.ts';
import { Allowance } from '../../trials/types.ts';
import type { Copy } from '../copy.ts';
import { contextsWith, labelOf, takesContexts } from './contexts.ts';

/** Its own example, and three others with the change and without. */
const maxAnswers = 7;

/** With `isSettled`, the example needs no lesson of its own. */
export type Widening = { isSettled: true; rejected?: Rejected } | { isSettled: false; answers: number };

async function firstTaught(known: KnownRuns, entries: readonly Entry[], label: string): Promise<Entry | undefined> {
  for (const entry of entries.filter(takesContexts)) {
    const teacher = entry.sources[0] === undefined ? undefined : await known.read(entry.sources[0]);
    if (teacher && labelOf(teacher) === label) return entry;
  }
  return undefined;
}

/**
 * Where a relevant bullet was taught the example's label already, the example only shows where else that bullet
 * applies. So it becomes one of the bullet's contexts, if it passes with that bullet and no other run breaks.
 */
export async function widen(copy: Copy, known: KnownRuns, run: RunRecord): Promise<Widening> {
  const { retrieval, settings } = copy;
  const standard = standardOf(run, settings.passScore);
  const label = standard && labelOf({ run, standard });
  if (!settings.select || !settings.trial || !standard || !label) return { isSettled: false, answers: 0 };
  const [input = '', chain] = [run.input, await copy.cache.fresh(run.scope)];
  const bullet = await firstTaught(known, await retrieval.relevantTo(chain, input), label);
  if (!bullet) return { isSettled: false, answers: 0 };
  const contexts = contextsWith(bullet, [input]);
  const operation = { type: 'update', id: bullet.id, metadata: { ...bullet.metadata, contexts } } as const;

  if (!(hasSucceeded(run, settings.passScore) && run.block?.bulletIds.includes(bullet.id))) {
    if (contexts.length === contextsOf(bullet).length) return { isSettled: false, answers: 0 };
    const allowance = new Allowance(maxAnswers);
    const trial = new Trial(copy, chain, allowance);
    const change = { content: bullet.content, section: bullet.section, removedIds: [bullet.id], contexts };
    const own = await trial.with(change, { run, standard }, true);
    if (!own?.passes) return { isSettled: false, answers: maxAnswers - allowance.left };
    const nearest = (await known.near(input, (other) => other.run.id !== run.id)).slice(0, maxNearest);
    const isForced = isDisputed({ run, standard }, { output: run.output ?? '', steps: run.steps }, own.answer, nearest);
    const sourceIds = bullet.sources.slice(-2).filter((id) => !nearest.some((other) => other.run.id === id));
    const sources = (await Promise.all(sourceIds.map((id) => known.read(id)))).filter((each) => each !== undefined);
    if ((await trial.onOthers(change, [...nearest, ...sources], { isForced })).broken.length > 0) {
      return { isSettled: true, rejected: { operation, reason: 'it failed its trial: it breaks another run' } };
    }
  }
  await copy.writer.apply(run.scope, { operations: [{ operation, runIds: [run.id] }] }, { source: 'trained' });
  return { isSettled: true };
}
