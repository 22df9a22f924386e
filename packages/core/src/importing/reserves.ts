import { overlapOf } from '../failures/causes.ts';
import { Regrouping } from '../failures/regrouping.ts';
import { scopeKey } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import { supportNeededBy } from '../review/voices.ts';
import { withSignal } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import type { Documents } from '../store/documents.ts';
import type { Runs } from '../store/runs.ts';
import { few, isUser, noteChoice, speakerTagOf } from './choose.ts';
import { held, type Taken } from './intake.ts';

/** A run, as one of a group. */
export interface Member {
  index: number;
  id: string;
  scope: Scope;
  createdAt: string;
  groupId: string;
  key: string;
  speaker: string;
  words: number[];
  isDatedCorrection: boolean;
  /** Why it was skipped. */
  reason: string | undefined;
}

interface Parts {
  runs: Runs;
  documents: Documents;
  settings: Pick<Settings, 'minSupport'>;
}

const minOverlap = 0.5;

const newestFirst = (a: Member, b: Member): number =>
  Date.parse(b.createdAt) - Date.parse(a.createdAt) || b.index - a.index;

/** The newest few of each group's skipped runs, for when those that were read first turn out not to be enough. */
export class Reserves {
  readonly #parts: Parts;
  readonly #skipped = new Map<string, Member[]>();
  readonly #chosenCorrections: Member[] = [];

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  note({ run, causes, status }: Taken, index: number): void {
    const { id, scope, createdAt, imported, learning } = run;
    for (const { groupId, key } of learning.groups ?? []) {
      const cause = causes.find((each) => each.key === key);
      if (!cause || cause.kind === 'remark') continue;
      const member = {
        ...{ index, id, scope, createdAt, groupId, key, reason: learning.reason },
        speaker: speakerTagOf(run),
        words: cause.signature.words,
        isDatedCorrection: cause.kind === 'correction' && !imported?.isUndated,
      };
      if (status === 'chosen' && member.isDatedCorrection) this.#chosenCorrections.push(member);
      if (status !== 'skipped') continue;
      const all = [...(this.#skipped.get(groupId) ?? []), member].sort(newestFirst);
      const isRepeat = ({ speaker }: Member, at: number): boolean =>
        isUser(speaker) && all.findIndex((each) => each.speaker === speaker) < at;
      this.#skipped.set(groupId, all.filter((each, at) => !isRepeat(each, at)).slice(0, few));
    }
  }

  /** A fact may change and change back. Without its newest correction, the one in between would have the last word. */
  *lastWords(): Generator<Member> {
    const chosen = Map.groupBy(this.#chosenCorrections.sort(newestFirst), ({ scope }) => scopeKey(scope));
    for (const [newest] of this.#skipped.values()) {
      if (!newest?.isDatedCorrection) continue;
      const latest = chosen
        .get(scopeKey(newest.scope))
        ?.find(({ groupId, words }) => groupId === newest.groupId || overlapOf(words, newest.words) >= minOverlap);
      if (latest && latest.groupId !== newest.groupId && newestFirst(newest, latest) < 0) yield newest;
    }
  }

  /** Of the groups whose chosen runs taught nothing, or too little for users to share a lesson. */
  async *forUntaught(): AsyncGenerator<Member> {
    const { documents, settings } = this.#parts;
    for (const [id, members] of this.#skipped) {
      const group = (await documents.read({ scope: (members[0] as Member).scope, kind: 'failure', id }))?.value;
      if (!group) continue;
      const teachers = group.chosen.filter(({ runId }) => group.teacherIds.includes(runId)).map((each) => each.speaker);
      const needsSupport = teachers.every(isUser) && new Set(teachers).size < supportNeededBy(settings);
      if (group.teacherIds.length === 0) yield* members;
      else if (teachers.length > 0 && needsSupport) yield* members.filter(({ speaker }) => !teachers.includes(speaker));
    }
  }

  /** Makes it a chosen run, and gives false if something else has become of it. */
  async callUp({ scope, id, groupId, key, words }: Member): Promise<boolean> {
    const { runs, documents } = this.#parts;
    let regrouping: Regrouping | undefined;
    async function choose(run: RunRecord): Promise<RunRecord> {
      regrouping = undefined;
      if (run.learning.status !== 'skipped' || !run.imported || run.imported.chosenFor) return run;
      regrouping = new Regrouping(documents, scope);
      await noteChoice(regrouping, groupId, run, words);
      return held(withSignal({ ...run, imported: { ...run.imported, chosenFor: key } }));
    }
    await runs.update(scope, id, choose, { alongside: async () => regrouping?.documents ?? [] });
    return regrouping !== undefined;
  }
}
