import { AceError } from '../errors.ts';
import { isWithin, scopeKey } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import { deletionOf } from './documents.ts';
import { MemoryDocuments } from './memory-documents.ts';
import { MemoryPlaybook } from './memory-playbook.ts';
import { MemoryRuns } from './memory-runs.ts';
import type { Erasure, Store, StoreKey } from './store.ts';

const keyOf = ({ name, scope }: StoreKey): string => JSON.stringify([name, scope]);

/** Keeps everything in this process: all pending runs, and the latest `maxRuns` of the others. */
export function memoryStore({ maxRuns = 2000 }: { maxRuns?: number | undefined } = {}): Store {
  if (!(maxRuns >= 0)) throw new AceError('invalid-input', 'maxRuns must be a number, zero or more.');
  const playbooks = new Map<string, { key: StoreKey; playbook: MemoryPlaybook }>();
  const counters = new Map<string, number>();
  const documents = new MemoryDocuments();
  const runs = new MemoryRuns(maxRuns);

  const playbookAt = (key: StoreKey): MemoryPlaybook => playbooks.get(keyOf(key))?.playbook ?? new MemoryPlaybook();

  /** Only a write makes a scope take up memory. */
  function writable(key: StoreKey): MemoryPlaybook {
    const playbook = playbookAt(key);
    playbooks.set(keyOf(key), { key, playbook });
    return playbook;
  }

  function deleteRuns(name: string, deleted: RunRecord[]): number {
    for (const run of deleted) runs.delete(name, run);
    return deleted.length;
  }

  function eraseFromRuns({ name, scope }: StoreKey, { runIds, textIds }: Erasure): void {
    for (const id of runIds) runs.delete(name, { scope, id });
    const texts = new Set(textIds);
    for (const { block, ...run } of runs.list(name, { scope, includeBelow: true })) {
      if (block?.bulletIds.some((id) => texts.has(id))) runs.put(name, { ...run, version: run.version + 1 });
    }
  }

  return {
    version: 1,

    readPlaybook: async (key, sinceVersion) => playbookAt(key).changesSince(sinceVersion),
    async commit(key, commit) {
      if (playbookAt(key).version !== commit.expectedVersion) return false;
      if (!commit.runs.every((run) => runs.isNext(key.name, run))) return false;
      if (!documents.write(key.name, commit.documents)) return false;
      writable(key).commit(commit);
      for (const run of commit.runs) runs.put(key.name, run);
      if (commit.erase) eraseFromRuns(key, commit.erase);
      return true;
    },
    readHistory: async (key, { after, limit }) => playbookAt(key).history(after, limit),
    readVotes: async (key, query) =>
      'bulletId' in query ? playbookAt(key).votesOn(query.bulletId) : playbookAt(key).votesOf(query.ballots),
    async reserveNumbers(name, count) {
      const first = counters.get(name) ?? 1;
      counters.set(name, first + count);
      return first;
    },

    readVectors: async (key, embedderId, bulletIds) => playbookAt(key).readVectors(embedderId, bulletIds),
    writeVectors: async (key, embedderId, records) => writable(key).writeVectors(embedderId, records),

    readRun: async (key, idOrAlias) => runs.read(key, idOrAlias),
    async writeRun(name, run, alongside) {
      if (!runs.isNext(name, run) || !documents.write(name, alongside)) return false;
      runs.put(name, run);
      return true;
    },
    listRuns: async (name, { offset = 0, limit, ...filter }) => runs.list(name, filter).slice(offset, offset + limit),
    countRuns: async (name, filter) => runs.list(name, filter).length,
    listPendingRuns: async (name, query) => runs.listPending(name, query),
    async expireRuns(name, updatedBefore) {
      const isExpired = (run: RunRecord): boolean => run.updatedAt < updatedBefore && run.learning.status !== 'pending';
      return deleteRuns(name, runs.list(name).filter(isExpired));
    },

    readDocument: async (key, kind, id) => documents.read(key, kind, id),
    writeDocuments: async (name, written) => documents.write(name, written),
    listDocuments: async (name, query) => documents.list(name, query),

    async listScopes(name) {
      const filled = [...playbooks.values()].filter(({ key, playbook }) => key.name === name && playbook.hasEntries);
      const scopes = [...filled.map(({ key }) => key), ...runs.list(name), ...documents.all(name)];
      return [...new Map<string, Scope>(scopes.map(({ scope }) => [scopeKey(scope), scope])).values()];
    },
    listVersions: async (name) =>
      [...playbooks.values()].flatMap(({ key, playbook: { version } }) =>
        key.name === name && version > 0 ? { scope: key.scope, version } : [],
      ),
    listNames: async () => [
      ...new Set([...playbooks.values()].flatMap(({ key, playbook }) => (playbook.hasEntries ? key.name : []))),
    ],
    async deleteScope({ name, scope }) {
      for (const stored of playbooks.values()) {
        if (stored.key.name === name && isWithin(stored.key.scope, scope)) stored.playbook = stored.playbook.emptied();
      }
      const within = documents.all(name).filter((document) => isWithin(document.scope, scope));
      documents.write(name, within.map(deletionOf));
      return deleteRuns(name, runs.list(name, { scope, includeBelow: true }));
    },

    async close() {},
  };
}
