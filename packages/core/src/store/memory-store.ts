import type { Entry, Revision, Vote } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Store, StoreKey, VectorRecord } from './store.ts';

interface StoredPlaybook {
  /** The ids that each commit wrote. Its length is the version. */
  commits: string[][];
  entries: Map<string, Entry>;
  history: Revision[];
  votesByBallot: Map<string, Map<string, Vote>>;
}

const keyOf = ({ name, scope }: StoreKey, ...rest: string[]): string => JSON.stringify([name, scope, ...rest]);

const emptyPlaybook = (): StoredPlaybook => ({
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
  const vectors = new Map<string, VectorRecord>();
  // A Map keeps a key's place when it is set again, so this is in order of first write.
  const runs = new Map<string, { name: string; partition: string; run: RunRecord }>();

  let pendingRuns = 0;

  const playbookAt = (key: StoreKey): StoredPlaybook => playbooks.get(keyOf(key)) ?? emptyPlaybook();
  const runsOf = (name: string): RunRecord[] => [...runs.values()].flatMap((row) => (row.name === name ? row.run : []));
  const isNext = (name: string, run: RunRecord): boolean =>
    (runs.get(keyOf({ name, scope: run.scope }, run.id))?.run.version ?? 0) === run.version - 1;

  function putRun(name: string, run: RunRecord): void {
    const key = { name, scope: run.scope };
    pendingRuns += Number(isPending(run)) - Number(isPending(runs.get(keyOf(key, run.id))?.run));
    runs.set(keyOf(key, run.id), { name, partition: keyOf(key), run });
    for (const [oldKey, old] of runs) {
      if (runs.size - pendingRuns <= maxRuns) break;
      if (!isPending(old.run) && old.run !== run) runs.delete(oldKey);
    }
  }

  return {
    version: 1,

    async readPlaybook(key, sinceVersion) {
      const { commits, entries, history } = playbookAt(key);
      const ids = new Set(commits.slice(sinceVersion).flat());
      return {
        version: commits.length,
        revision: history.at(-1)?.revision ?? 0,
        entries: [...ids].flatMap((id) => entries.get(id) ?? []),
      };
    },

    async commit(key, commit) {
      const playbook = playbookAt(key);
      if (playbook.commits.length !== commit.expectedVersion) return false;
      if (!commit.runs.every((run) => isNext(key.name, run))) return false;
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
      return [...new Set(bulletIds)].flatMap((id) => vectors.get(keyOf(key, embedderId, id)) ?? []);
    },

    async writeVectors(key, embedderId, records) {
      for (const record of records) vectors.set(keyOf(key, embedderId, record.bulletId), record);
    },

    async readRun(key, idOrAlias) {
      const partition = keyOf(key);
      const found =
        runs.get(keyOf(key, idOrAlias)) ??
        [...runs.values()].findLast((row) => row.run.aliases.includes(idOrAlias) && row.partition === partition);
      return found?.run;
    },

    async writeRun(name, run) {
      if (!isNext(name, run)) return false;
      putRun(name, run);
      return true;
    },

    async listRuns(name, { scope, status, limit }) {
      return runsOf(name)
        .filter((run) => !status || run.learning.status === status)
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
      for (const run of expired) runs.delete(keyOf({ name, scope: run.scope }, run.id));
      return expired.length;
    },

    async close() {},
  };
}
