import { digestOf } from '../digest.ts';
import { pacer } from '../pacer.ts';
import type { Scope } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import { lostRace, untilWritten } from './access.ts';
import { type Documents, type Stored, withValue } from './documents.ts';
import type { Kinds } from './kinds.ts';
import { keyOfSubject, keysCovering, type Subject } from './notices.ts';

const headKey = { scope: [], kind: 'head' as const, id: 'tombstones' };
const documentsPerWrite = 50;

/** A key's first three digits name its document, so that many runs take few writes. */
const shelfOf = (key: string): string => key.slice(0, 3);
const placeOf = (key: string): string => key.slice(3, 18);

const keyOfText = ({ scope, input, output }: RunRecord, userId: string | undefined): string =>
  digestOf('text', scope, input, output, userId);

/** Hashes of all that was ever forgotten, with the time, so that an old file cannot bring it back. They never expire. */
export class Tombstones {
  readonly #documents: Documents;

  constructor(documents: Documents) {
    this.#documents = documents;
  }

  /** It rises with each addition, and is 0 while nothing has been forgotten. */
  async version(): Promise<number> {
    return (await this.#documents.readOr(headKey, 0)).version;
  }

  addSubject(subject: Subject): Promise<void> {
    return this.addKeys([keyOfSubject(subject)]);
  }

  /** By id and by text, since a file may name neither a run's id nor its user. Of an expired run, only the id is known. */
  async addRuns(stored: RunRecord[], ids: { scope: Scope; runId: string }[]): Promise<void> {
    const pause = pacer();
    const keys: string[] = [];
    for (const run of stored) {
      if (run.input !== undefined) keys.push(keyOfText(run, undefined), keyOfText(run, run.userId));
      if (run.givenId !== undefined) keys.push(keyOfSubject({ scope: run.scope, runId: run.givenId }));
      await pause();
    }
    for (const subject of ids) {
      keys.push(keyOfSubject(subject));
      await pause();
    }
    await this.addKeys(keys);
  }

  /** Whether the run, its user or its scope has been forgotten since it happened. Without a time it counts as old. */
  cover(run: RunRecord, happenedAt?: number): Promise<boolean> {
    const keys = [...keysCovering({ scope: run.scope, userId: run.userId, runId: run.id }), keyOfText(run, run.userId)];
    return this.hasAny(keys, happenedAt);
  }

  /** Each key is a digest. */
  async hasAny(keys: string[], since: number = Number.NEGATIVE_INFINITY): Promise<boolean> {
    const times = await Promise.all(keys.map(async (key) => (await this.#read(shelfOf(key))).value[placeOf(key)]));
    return times.some((time) => time !== undefined && time >= since);
  }

  #read(id: string): Promise<Stored<Kinds['tombstones']>> {
    return this.#documents.readOr({ scope: [], kind: 'tombstones', id }, {});
  }

  async addKeys(keys: string[]): Promise<void> {
    const at = Date.now();
    const pause = pacer();
    const shelves = [...Map.groupBy(keys, shelfOf)];
    for (let start = 0; start < shelves.length; start += documentsPerWrite) {
      await untilWritten(async () => {
        const next = shelves.slice(start, start + documentsPerWrite).map(async ([id, added]) => {
          const stored = await this.#read(id);
          return withValue(stored, { ...stored.value, ...Object.fromEntries(added.map((key) => [placeOf(key), at])) });
        });
        const written = await Promise.all(next);
        const head = await this.#documents.readOr(headKey, 0);
        return (await this.#documents.write([...written, withValue(head, at)])) || lostRace;
      });
      await pause();
    }
  }
}
