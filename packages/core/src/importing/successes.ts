import { overlapOf, requestTagsOf } from '../failures/causes.ts';
import { scopeKey } from '../playbook/scope.ts';
import { speakerOf } from '../runs/speaker.ts';
import type { RunRecord } from '../runs/types.ts';
import { callsOf, failedCallsOf } from '../runs/whole-run.ts';

interface Outline {
  id: string;
  scope: string;
  users: string;
  words: number[];
  tools: string[];
}

const maxKept = 2000;
const minLikeness = 0.3;

const outlineOf = (run: RunRecord): Outline => ({
  id: run.id,
  scope: scopeKey(run.scope),
  users: speakerOf(run).userIds.join(),
  words: requestTagsOf(run),
  tools: [...new Set(callsOf(run).map(({ name }) => name))],
});

/** The latest of an import's successes, to show the Reflector one beside each failure. */
export class Successes {
  readonly #kept: Outline[] = [];
  #seen = 0;

  add(run: RunRecord): void {
    this.#kept[this.#seen++ % maxKept] = outlineOf(run);
  }

  /** The id of the nearest: by what was asked, and by whether it got through the calls that failed here. */
  nearestTo(run: RunRecord): string | undefined {
    const own = outlineOf(run);
    const failed = failedCallsOf(run).map(({ name }) => name);
    let [bestId, best] = [undefined as string | undefined, 0];
    for (const { id, scope, users, words, tools } of this.#kept) {
      if (scope !== own.scope || id === own.id) continue;
      const likeness = overlapOf(own.words, words) + (failed.some((name) => tools.includes(name)) ? 0.5 : 0);
      // Only the same user's can be shown whole.
      const worth = likeness + Number(users === own.users);
      if (likeness >= minLikeness && worth > best) [bestId, best] = [id, worth];
    }
    return bestId;
  }
}
