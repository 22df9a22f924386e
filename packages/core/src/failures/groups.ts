import { pacer } from '../pacer.ts';
import type { Scope } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import { lostRace, untilWritten } from '../store/access.ts';
import { type Documents, withValue } from '../store/documents.ts';
import type { Runs } from '../store/runs.ts';
import { readTrace } from '../store/traces.ts';
import { type Cause, causesOf } from './causes.ts';
import { isGrouped, Regrouping, withoutRuns } from './regrouping.ts';

interface Parts {
  runs: Runs;
  documents: Documents;
  settings: Pick<Settings, 'passScore'>;
}

/** Keeps the groups of failures in step with the stored runs. */
export class FailureGroups {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** Counts the run as the store has it now, if that would change anything for the one that is given. */
  async count(run: RunRecord): Promise<void> {
    const causesIn = (each: RunRecord): Cause[] => causesOf(each, this.#parts.settings.passScore);
    if (!isGrouped(run, causesIn(run))) await this.#recount(run, causesIn);
  }

  /** `stored` leave the counts. Of runs that have expired only the ids are known, and those leave the lists. */
  async forget(stored: RunRecord[], ids: { scope: Scope; runIds?: string[] }[]): Promise<void> {
    const pause = pacer();
    for (const run of stored) {
      if (run.learning.groups) await this.#recount(run, () => []);
      await pause();
    }
    for (const { scope, runIds } of ids) await this.#unlist(scope, new Set(runIds));
  }

  /** The proposals that other runs have taught about the same causes as this one. */
  async proposalIdsBeside({ id, scope, imported, learning }: RunRecord): Promise<string[]> {
    const { documents } = this.#parts;
    const groupId = learning.groups?.find(({ key }) => key === imported?.chosenFor)?.groupId;
    const group = groupId === undefined ? undefined : await documents.read({ scope, kind: 'failure', id: groupId });
    const others = (group?.value.chosen ?? []).filter(({ runId }) => runId !== id);
    const traces = await Promise.all(others.map(({ runId }) => readTrace(documents, scope, runId)));
    return [...new Set(traces.flatMap((trace) => trace?.value.proposalIds ?? []))];
  }

  async #unlist(scope: Scope, runIds: Set<string>): Promise<void> {
    const { documents } = this.#parts;
    await untilWritten(async () => {
      const changed = (await documents.list('failure', { scope })).flatMap((group) => {
        const rest = withoutRuns(group.value, runIds);
        return JSON.stringify(rest) === JSON.stringify(group.value) ? [] : withValue(group, rest);
      });
      return changed.length === 0 || (await documents.write(changed)) || lostRace;
    });
  }

  async #recount({ scope, id }: RunRecord, causesIn: (run: RunRecord) => Cause[]): Promise<void> {
    let regrouping: Regrouping;
    const recount = (now: RunRecord): Promise<RunRecord> => {
      regrouping = new Regrouping(this.#parts.documents, scope);
      return regrouping.count(now, causesIn(now));
    };
    await this.#parts.runs.update(scope, id, recount, { alongside: async () => regrouping.documents });
  }
}
