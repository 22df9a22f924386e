import { isWithin, scopeKey } from '../playbook/scope.ts';
import type { Entry, Revision, Scope, Vote } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import { deletionOf } from './documents.ts';
import { MemoryDocuments } from './memory-documents.ts';
import type { Erasure, Store, StoreKey, VectorRecord } from './store.ts';

interface StoredPlaybook {
  key: StoreKey;
  erasedIn?: number;
  /** The ids that each commit wrote. Its length is the version. */
  commits: string[][];
  entries: Map<string, Entry>;
  history: Revision[];
  votesByBallot: Map<string, Map<string, Vote>>;
}

const keyOf = ({ name, scope }: StoreKey, ...rest: string[]): string => JSON.stringify([name, scope, ...rest]);

const emptyPlaybook = (key: StoreKey): StoredPlaybook => ({
  key,
  commits: [],
  entries: new Map(),
  history: [],
  votesByBallot: new Map(),
});

const isPending = (run: RunRecord | undefined): boolean => run?.learning.status === 'pending';

/** Keeps everything in this process: all pending runs, and the latest `maxRuns` of the others. */
export function memoryStore({ maxRuns = 2000 }: { maxRuns?: number } = {}): Store {
  const playbooks = new Map<string, StoredPlaybook>();
  const counters = new Map<string, number>();
  const vectors = new Map<string, { key: StoreKey; record: VectorRecord }>();
  const documents = new MemoryDocuments();
  // A Map keeps a key's place when it is set again, so this is in order of first write.
  const runs = new Map<string, { name: string; partition: string; run: RunRecord }>();

  let pendingRuns = 0;
  /** How many runs have each alias, so that looking for a new run's id does not scan them all. */
  const aliasUses = new Map<string, number>();

  const playbookAt = (key: StoreKey): StoredPlaybook => playbooks.get(keyOf(key)) ?? emptyPlaybook(key);
  const runsOf = (name: string): RunRecord[] => [...runs.values()].flatMap((row) => (row.name === name ? row.run : []));
  const isNext = (name: string, run: RunRecord): boolean =>
    (runs.get(keyOf({ name, scope: run.scope }, run.id))?.run.version ?? 0) === run.version - 1;

  function count(key: StoreKey, run: RunRecord | undefined, sign: 1 | -1): void {
    if (isPending(run)) pendingRuns += sign;
    for (const at of run?.aliases.map((alias) => keyOf(key, alias)) ?? []) {
      const uses = (aliasUses.get(at) ?? 0) + sign;
      if (uses > 0) aliasUses.set(at, uses);
      else aliasUses.delete(at);
    }
  }

  function putRun(name: string, run: RunRecord): void {
    const key = { name, scope: run.scope };
    count(key, runs.get(keyOf(key, run.id))?.run, -1);
    count(key, run, 1);
    runs.set(keyOf(key, run.id), { name, partition: keyOf(key), run });
    for (const old of runs.values()) {
      if (runs.size - pendingRuns <= maxRuns) break;
      if (!isPending(old.run) && old.run !== run) deleteRun(old.name, old.run);
    }
  }

  function deleteRun(name: string, { scope, id }: Pick<RunRecord, 'scope' | 'id'>): void {
    count({ name, scope }, runs.get(keyOf({ name, scope }, id))?.run, -1);
    runs.delete(keyOf({ name, scope }, id));
  }

  function erase(playbook: StoredPlaybook, { runIds, entryIds, textIds, revisions }: Erasure): void {
    const { name, scope } = playbook.key;
    playbook.erasedIn = playbook.commits.length;
    for (const id of runIds) deleteRun(name, { scope, id });
    for (const id of entryIds) {
      playbook.entries.delete(id);
      for (const votes of playbook.votesByBallot.values()) votes.delete(id);
    }
    const texts = new Set(textIds);
    for (const [at, { key, record }] of vectors) {
      if (texts.has(record.bulletId) && keyOf(key) === keyOf(playbook.key)) vectors.delete(at);
    }
    for (const { block, ...run } of runsOf(name)) {
      if (block?.bulletIds.some((id) => texts.has(id))) putRun(name, { ...run, version: run.version + 1 });
    }
    const replacements = new Map(revisions.map((revision) => [revision.revision, revision]));
    playbook.history = playbook.history.map((stored) => replacements.get(stored.revision) ?? stored);
  }

  return {
    version: 1,

    async readPlaybook(key, sinceVersion) {
      const { commits, entries, history, erasedIn } = playbookAt(key);
      const ids = new Set(commits.slice(sinceVersion).flat());
      return {
        version: commits.length,
        revision: history.at(-1)?.revision ?? 0,
        entries: [...ids].flatMap((id) => entries.get(id) ?? []),
        ...(erasedIn && { erasedIn }),
      };
    },

    async commit(key, commit) {
      const playbook = playbookAt(key);
      if (playbook.commits.length !== commit.expectedVersion) return false;
      if (!commit.runs.every((run) => isNext(key.name, run))) return false;
      if (!documents.write(key.name, commit.documents)) return false;
      playbooks.set(keyOf(key), playbook);
      playbook.commits.push(commit.entries.map((entry) => entry.id));
      for (const entry of commit.entries) playbook.entries.set(entry.id, entry);
      if (commit.revision) playbook.history.push(commit.revision);
      for (const { ballot, bulletId } of commit.withdrawnVotes) playbook.votesByBallot.get(ballot)?.delete(bulletId);
      for (const vote of commit.votes) {
        const votes = playbook.votesByBallot.get(vote.ballot) ?? new Map<string, Vote>();
        playbook.votesByBallot.set(vote.ballot, votes.set(vote.bulletId, vote));
      }
      for (const run of commit.runs) putRun(key.name, run);
      if (commit.erase) erase(playbook, commit.erase);
      return true;
    },

    async readHistory(key, { after, limit }) {
      return playbookAt(key)
        .history.filter(({ revision }) => revision > after)
        .slice(0, limit);
    },

    async readVotes(key, query) {
      const { votesByBallot } = playbookAt(key);
      if ('bulletId' in query) return [...votesByBallot.values()].flatMap((votes) => votes.get(query.bulletId) ?? []);
      return [...new Set(query.ballots)].flatMap((ballot) => [...(votesByBallot.get(ballot)?.values() ?? [])]);
    },

    async reserveNumbers(name, count) {
      const first = counters.get(name) ?? 1;
      counters.set(name, first + count);
      return first;
    },

    async readVectors(key, embedderId, bulletIds) {
      return [...new Set(bulletIds)].flatMap((id) => vectors.get(keyOf(key, embedderId, id))?.record ?? []);
    },

    async writeVectors(key, embedderId, records) {
      for (const record of records) vectors.set(keyOf(key, embedderId, record.bulletId), { key, record });
    },

    async readRun(key, idOrAlias) {
      const [partition, at] = [keyOf(key), keyOf(key, idOrAlias)];
      if (runs.has(at) || !aliasUses.has(at)) return runs.get(at)?.run;
      return [...runs.values()].findLast((row) => row.run.aliases.includes(idOrAlias) && row.partition === partition)
        ?.run;
    },

    async writeRun(name, run, alongside) {
      if (!isNext(name, run) || !documents.write(name, alongside)) return false;
      putRun(name, run);
      return true;
    },

    async listRuns(name, { scope, status, userId, limit }) {
      return runsOf(name)
        .filter((run) => !status || run.learning.status === status)
        .filter((run) => userId === undefined || run.userId === userId)
        .filter((run) => !scope || keyOf({ name, scope }) === keyOf({ name, scope: run.scope }))
        .reverse()
        .slice(0, limit);
    },

    async listPendingRuns(name, { by, until, limit }) {
      const timeOf = (run: RunRecord): number => run.learning[by] ?? Number.POSITIVE_INFINITY;
      return runsOf(name)
        .filter((run) => isPending(run) && timeOf(run) <= until)
        .sort((a, b) => timeOf(a) - timeOf(b))
        .slice(0, limit);
    },

    async expireRuns(name, updatedBefore) {
      const expired = runsOf(name).filter((run) => run.updatedAt < updatedBefore && !isPending(run));
      for (const run of expired) deleteRun(name, run);
      return expired.length;
    },

    readDocument: async (key, kind, id) => documents.read(key, kind, id),
    writeDocuments: async (name, written) => documents.write(name, written),
    listDocuments: async (name, query) => documents.list(name, query),

    async listScopes(name) {
      const filled = [...playbooks.values()].flatMap(({ key, entries }) =>
        key.name === name && entries.size > 0 ? key : [],
      );
      const scopes = [...filled, ...runsOf(name), ...documents.all(name)].map(({ scope }) => scope);
      return [...new Map<string, Scope>(scopes.map((scope) => [scopeKey(scope), scope])).values()];
    },

    async deleteScope({ name, scope }) {
      const isDeleted = (key: StoreKey): boolean => key.name === name && isWithin(key.scope, scope);
      const deleted = runsOf(name).filter((run) => isWithin(run.scope, scope));
      for (const run of deleted) deleteRun(name, run);
      for (const [at, { key, commits }] of playbooks) {
        if (!isDeleted(key)) continue;
        const emptied = Array.from({ length: commits.length + 1 }, () => []);
        playbooks.set(at, { ...emptyPlaybook(key), commits: emptied, erasedIn: emptied.length });
      }
      for (const [at, { key }] of vectors) if (isDeleted(key)) vectors.delete(at);
      documents.write(
        name,
        documents
          .all(name)
          .filter((each) => isWithin(each.scope, scope))
          .map(deletionOf),
      );
      return deleted.length;
    },

    async close() {},
  };
}
