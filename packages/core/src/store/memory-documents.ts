import { scopeKey } from '../playbook/scope.ts';
import type { DocumentQuery, StoreDocument, StoreKey } from './store.ts';

type Shelf = Map<string, StoreDocument>;

/** The memory store's documents. */
export class MemoryDocuments {
  /** By name, kind, scope and id, so that listing one scope's documents does not walk all the others. */
  readonly #names = new Map<string, Map<string, Map<string, Shelf>>>();

  read({ name, scope }: StoreKey, kind: string, id: string): StoreDocument | undefined {
    return this.#names.get(name)?.get(kind)?.get(scopeKey(scope))?.get(id);
  }

  write(name: string, documents: StoreDocument[] = []): boolean {
    const isNext = ({ scope, kind, id, version }: StoreDocument): boolean =>
      (this.read({ name, scope }, kind, id)?.version ?? 0) === version - 1;
    if (!documents.every(isNext)) return false;
    for (const document of documents) {
      const shelf = inner(inner(inner(this.#names, name), document.kind), scopeKey(document.scope));
      if (document.value === undefined) shelf.delete(document.id);
      else shelf.set(document.id, document);
    }
    return true;
  }

  list(name: string, { kind, scope, after, before, limit }: DocumentQuery): StoreDocument[] {
    const scopes = this.#names.get(name)?.get(kind);
    const shelves = scope ? [scopes?.get(scopeKey(scope))] : [...(scopes?.values() ?? [])];
    return shelves
      .flatMap((shelf) => [...(shelf?.values() ?? [])])
      .filter(({ id }) => (after === undefined || id > after) && (before === undefined || id < before))
      .sort((a, b) => Number(a.id > b.id) - Number(a.id < b.id))
      .slice(0, limit);
  }

  all(name: string): StoreDocument[] {
    const kinds = [...(this.#names.get(name)?.keys() ?? [])];
    return kinds.flatMap((kind) => this.list(name, { kind, limit: Number.POSITIVE_INFINITY }));
  }
}

function inner<Value>(outer: Map<string, Map<string, Value>>, key: string): Map<string, Value> {
  const map = outer.get(key) ?? new Map<string, Value>();
  outer.set(key, map);
  return map;
}
