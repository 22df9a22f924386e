import QuickLRU from 'quick-lru';
import { digestOf } from '../digest.ts';
import { exampleOf, maxExamples, type TitledExample } from '../failures/read-groups.ts';
import type { Scope } from '../playbook/types.ts';
import { Documents } from '../store/documents.ts';
import type { Store, StoreDocument } from '../store/store.ts';
import type { IntakeParts, Taken } from './intake.ts';
import type { Version } from './versions.ts';

const placeOf = (scope: Scope, kind: string, id: string): string => JSON.stringify([kind, id, scope]);

/** The store as a dry run sees it. It keeps the groups that are written, and of the runs a few examples. */
export class Rehearsal {
  readonly documents: Documents;
  readonly runs: IntakeParts['runs'];
  readonly #written = new Map<string, StoreDocument | undefined>();
  /** The latest only, so a conversation whose versions lie far apart in one dry run counts twice there. */
  readonly #receipts = new QuickLRU<string, StoreDocument>({ maxSize: 10_000 });
  /** A number for each run, which is all that grows with their count. */
  readonly #seen = new Set<number>();
  readonly #examples = new Map<string, TitledExample[]>();

  constructor(store: Store, name: string) {
    const writeDocuments = async (_: string, documents: StoreDocument[] = []): Promise<boolean> => {
      for (const document of documents) this.#write(document);
      return true;
    };
    const readDocument: Store['readDocument'] = async (key, kind, id) => {
      const place = placeOf(key.scope, kind, id);
      if (this.#written.has(place)) return this.#written.get(place);
      return this.#receipts.peek(place) ?? store.readDocument(key, kind, id);
    };
    this.documents = new Documents({ readDocument, writeDocuments, listDocuments: store.listDocuments }, name);
    this.runs = {
      read: (scope, id) => store.readRun({ name, scope }, id),
      write: (_, documents) => writeDocuments(name, documents),
    };
  }

  /** Whether the same run has come before in this import. */
  isRepeat({ run, marks }: Version): boolean {
    const { size } = this.#seen;
    return this.#seen.add(Number.parseInt(digestOf(run.scope, run.id, marks).slice(0, 13), 16)).size === size;
  }

  note({ run, causes }: Taken): void {
    for (const { groupId, key } of run.learning.groups ?? []) {
      const added = causes.filter((cause) => cause.key === key).map((cause) => exampleOf(run, cause));
      const all = [...added, ...this.examplesOf(groupId).filter(({ runId }) => runId !== run.id)];
      // A slice of a text would keep the whole of it alive.
      const latest = all.sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt)).slice(0, maxExamples);
      this.#examples.set(groupId, structuredClone(latest));
    }
  }

  examplesOf(groupId: string): TitledExample[] {
    return this.#examples.get(groupId) ?? [];
  }

  #write(document: StoreDocument): void {
    const { scope, kind, id, value } = document;
    if (value === undefined) this.#examples.delete(id);
    if (kind.startsWith('failure'))
      this.#written.set(placeOf(scope, kind, id), value === undefined ? undefined : document);
    if (kind === 'receipt' || kind === 'first-failure') this.#receipts.set(placeOf(scope, kind, id), document);
  }
}
