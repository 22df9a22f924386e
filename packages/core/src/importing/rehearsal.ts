import { exampleOf, maxExamples, type TitledExample } from '../failures/read-groups.ts';
import type { Scope } from '../playbook/types.ts';
import { Documents } from '../store/documents.ts';
import type { Store, StoreDocument } from '../store/store.ts';
import type { IntakeParts, Taken } from './intake.ts';

const placeOf = (scope: Scope, kind: string, id: string): string => JSON.stringify([kind, id, scope]);

/** The store as a dry run sees it. It keeps the receipts and the groups that are written, and of the runs only examples. */
export class Rehearsal {
  readonly documents: Documents;
  readonly runs: IntakeParts['runs'];
  readonly #written = new Map<string, StoreDocument | undefined>();
  readonly #examples = new Map<string, TitledExample[]>();

  constructor(store: Store, name: string) {
    const writeDocuments = async (_: string, documents: StoreDocument[] = []): Promise<boolean> => {
      for (const document of documents) this.#write(document);
      return true;
    };
    const readDocument: Store['readDocument'] = async (key, kind, id) => {
      const place = placeOf(key.scope, kind, id);
      return this.#written.has(place) ? this.#written.get(place) : store.readDocument(key, kind, id);
    };
    this.documents = new Documents({ readDocument, writeDocuments, listDocuments: store.listDocuments }, name);
    this.runs = {
      read: (scope, id) => store.readRun({ name, scope }, id),
      write: (_, documents) => writeDocuments(name, documents),
    };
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
    if (kind === 'receipt' || kind.startsWith('failure'))
      this.#written.set(placeOf(scope, kind, id), value === undefined ? undefined : document);
  }
}
