import { isWithin, scopeKey } from '../playbook/scope.ts';
import type { RunRecord } from '../runs/types.ts';
import type { PendingRunQuery, RunFilter, StoreKey } from './store.ts';

interface Row {
  name: string;
  run: RunRecord;
  /** The order of first writes. */
  sequence: number;
}

const placeOf = ({ name, scope }: StoreKey, idOrAlias: string): string => JSON.stringify([name, scope, idOrAlias]);

function matches(run: RunRecord, { scope, includeBelow, status, userId }: RunFilter): boolean {
  if ((status && run.learning.status !== status) || (userId !== undefined && run.userId !== userId)) return false;
  return !scope || (includeBelow ? isWithin(run.scope, scope) : scopeKey(run.scope) === scopeKey(scope));
}

/** The memory store's runs: all that are pending, and the latest `maxRuns` of the others. */
export class MemoryRuns {
  readonly #maxRuns: number;
  /** A Map keeps a key's place when it is set again, so this is in order of first write. */
  readonly #rows = new Map<string, Row>();
  readonly #pending = new Set<Row>();
  readonly #byAlias = new Map<string, Set<Row>>();
  #written = 0;

  constructor(maxRuns: number) {
    this.#maxRuns = maxRuns;
  }

  read(key: StoreKey, idOrAlias: string): RunRecord | undefined {
    const place = placeOf(key, idOrAlias);
    const row = this.#rows.get(place) ?? [...(this.#byAlias.get(place) ?? [])].sort(bySequence).at(-1);
    return row?.run;
  }

  isNext(name: string, { scope, id, version }: RunRecord): boolean {
    return (this.#rows.get(placeOf({ name, scope }, id))?.run.version ?? 0) === version - 1;
  }

  put(name: string, run: RunRecord): void {
    const key = { name, scope: run.scope };
    const replaced = this.#rows.get(placeOf(key, run.id));
    if (replaced) this.#unlist(replaced);
    const row = { name, run, sequence: replaced?.sequence ?? this.#written++ };
    this.#rows.set(placeOf(key, run.id), row);
    if (run.learning.status === 'pending') this.#pending.add(row);
    for (const place of run.aliases.map((alias) => placeOf(key, alias))) {
      this.#byAlias.set(place, (this.#byAlias.get(place) ?? new Set<Row>()).add(row));
    }
    for (const old of this.#rows.values()) {
      if (this.#rows.size - this.#pending.size <= this.#maxRuns) break;
      if (old !== row && !this.#pending.has(old)) this.delete(old.name, old.run);
    }
  }

  delete(name: string, { scope, id }: Pick<RunRecord, 'scope' | 'id'>): void {
    const row = this.#rows.get(placeOf({ name, scope }, id));
    if (row) this.#unlist(row);
    this.#rows.delete(placeOf({ name, scope }, id));
  }

  /** Newest first. */
  list(name: string, filter: RunFilter = {}): RunRecord[] {
    const rows = [...this.#rows.values()].filter((row) => row.name === name && matches(row.run, filter));
    return rows.map(({ run }) => run).reverse();
  }

  listPending(name: string, { by, until, limit }: PendingRunQuery): RunRecord[] {
    const timeOf = ({ run }: Row): number => run.learning[by] ?? Number.POSITIVE_INFINITY;
    return [...this.#pending]
      .filter((row) => row.name === name && timeOf(row) <= until)
      .sort((a, b) => timeOf(a) - timeOf(b) || bySequence(a, b))
      .slice(0, limit)
      .map(({ run }) => run);
  }

  #unlist(row: Row): void {
    this.#pending.delete(row);
    for (const alias of row.run.aliases) {
      const place = placeOf({ name: row.name, scope: row.run.scope }, alias);
      this.#byAlias.get(place)?.delete(row);
      if (this.#byAlias.get(place)?.size === 0) this.#byAlias.delete(place);
    }
  }
}

const bySequence = (a: Row, b: Row): number => a.sequence - b.sequence;
