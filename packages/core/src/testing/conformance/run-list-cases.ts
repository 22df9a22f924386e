import type { RunRecord } from '../../runs/types.ts';
import type { RunFilter, RunQuery, Store } from '../../store/store.ts';
import { type Cases, checkEqual } from './check.ts';
import { block, epoch, idsOf, key, learning, mustWrite, name, run, time } from './records.ts';

const justAfter = '2030-01-01T00:00:00.001Z';

function pending(id: string, ready: number, due: number, fields: Partial<RunRecord> = {}): RunRecord {
  return run(id, { learning: learning('pending', { readyAt: epoch + ready, dueAt: epoch + due }), ...fields });
}

async function pendingIds(store: Store, by: 'readyAt' | 'dueAt', until: number, limit = 10): Promise<string[]> {
  return idsOf(await store.listPendingRuns(name, { by, until: epoch + until, limit }));
}

export const runListCases: Cases = {
  async 'listRuns is newest first, by first write and not by any time or id'(store) {
    const rewritten = run('b', { version: 2, createdAt: justAfter, updatedAt: justAfter });
    await mustWrite(store, run('b', { createdAt: justAfter }), run('c'), run('a'), rewritten);
    checkEqual(await store.listRuns(name, { limit: 10 }), [run('a'), run('c'), rewritten], 'The runs');
    checkEqual(idsOf(await store.listRuns(name, { limit: 2 })), ['a', 'c'], 'The latest two');
    checkEqual(await store.listRuns(name, { limit: 0 }), [], 'The runs with a limit of 0');
  },

  async 'listRuns filters by scope and by status before its offset and limit'(store) {
    const failed = learning('failed');
    await mustWrite(
      store,
      run('root'),
      run('acme-failed', { scope: ['acme'] }),
      run('acme', { scope: ['acme'] }),
      run('below', { scope: ['acme', 'billing'], learning: failed }),
      run('acme-failed', { scope: ['acme'], version: 2, learning: failed }),
    );
    const expectations: [RunQuery, string[]][] = [
      [{ limit: 10 }, ['below', 'acme', 'acme-failed', 'root']],
      [{ scope: [], limit: 1 }, ['root']],
      [{ scope: ['acme'], limit: 10 }, ['acme', 'acme-failed']],
      [{ status: 'failed', limit: 2 }, ['below', 'acme-failed']],
      [{ scope: ['acme'], status: 'failed', limit: 1 }, ['acme-failed']],
      [{ status: 'learned', limit: 10 }, []],
      [{ scope: [], includeBelow: true, limit: 10 }, ['below', 'acme', 'acme-failed', 'root']],
      [{ scope: ['acme'], includeBelow: true, limit: 10 }, ['below', 'acme', 'acme-failed']],
      [{ scope: ['acm'], includeBelow: true, limit: 10 }, []],
      [{ scope: ['acme'], includeBelow: true, status: 'failed', offset: 1, limit: 1 }, ['acme-failed']],
      [{ offset: 2, limit: Number.POSITIVE_INFINITY }, ['acme-failed', 'root']],
      [{ offset: 4, limit: 10 }, []],
    ];
    for (const [query, ids] of expectations) {
      checkEqual(idsOf(await store.listRuns(name, query)), ids, `The runs for ${JSON.stringify(query)}`);
    }
  },

  async 'countRuns takes the filters of listRuns'(store) {
    const failed = learning('failed');
    await store.writeRun('another', run('a', { learning: failed }));
    await mustWrite(
      store,
      run('a', { userId: 'ann' }),
      run('b', { scope: ['acme'], learning: failed }),
      run('c', { scope: ['acme', 'billing'], learning: failed }),
      run('d', { scope: ['acme2'], learning: failed }),
    );
    const expectations: [RunFilter, number][] = [
      [{}, 4],
      [{ scope: [] }, 1],
      [{ userId: 'ann' }, 1],
      [{ scope: [], includeBelow: true, status: 'failed' }, 3],
      [{ scope: ['acme'], includeBelow: true, status: 'failed' }, 2],
      [{ scope: ['acme'], status: 'failed' }, 1],
      [{ status: 'pending' }, 0],
    ];
    for (const [filter, count] of expectations) {
      checkEqual(await store.countRuns(name, filter), count, `The count for ${JSON.stringify(filter)}`);
    }
  },

  async 'listPendingRuns orders all scopes by the time asked for, up to and including until'(store) {
    await mustWrite(store, pending('a', 3, 10), pending('b', 1, 30, { scope: ['acme'] }), pending('c', 2, 20.5));
    checkEqual(await pendingIds(store, 'readyAt', 3), ['b', 'c', 'a'], 'All by readyAt');
    checkEqual(await pendingIds(store, 'readyAt', 2), ['b', 'c'], 'Some by readyAt');
    checkEqual(await pendingIds(store, 'readyAt', 3, 1), ['b'], 'The first by readyAt');
    checkEqual(await pendingIds(store, 'dueAt', 9), [], 'None by dueAt');
    checkEqual(await pendingIds(store, 'dueAt', 20.25), ['a'], 'Some by dueAt');
    checkEqual(await pendingIds(store, 'dueAt', Number.POSITIVE_INFINITY), ['a', 'c', 'b'], 'All by dueAt');
  },

  async 'listPendingRuns breaks ties by first write'(store) {
    await mustWrite(store, run('b'), pending('c', 0, 0), pending('a', 0, 0), pending('b', 0, 0, { version: 2 }));
    for (const by of ['readyAt', 'dueAt'] as const) checkEqual(await pendingIds(store, by, 0), ['b', 'c', 'a'], by);
  },

  async "listPendingRuns follows each run's latest version"(store) {
    const waiting = pending('waiting', 0, 0, { block: block('shown') });
    await mustWrite(store, pending('learned', 0, 0), pending('delayed', 0, 0), waiting, run('quiet'));
    const learned = run('learned', { version: 2, learning: learning('learned', { readyAt: epoch, dueAt: epoch }) });
    await mustWrite(store, learned, pending('delayed', 0, 5, { version: 2 }));
    checkEqual(await store.listPendingRuns(name, { by: 'dueAt', until: epoch, limit: 10 }), [waiting], 'The due runs');
  },

  async 'expireRuns deletes the older runs of all scopes, unless pending'(store) {
    await mustWrite(
      store,
      run('none'),
      run('learned', { scope: ['acme'], learning: learning('learned') }),
      run('skipped', { learning: learning('skipped') }),
      run('failed', { learning: learning('failed') }),
      pending('pending', 0, 0),
      run('touched'),
      run('touched', { version: 2, updatedAt: justAfter }),
    );
    checkEqual(await store.expireRuns(name, time), 0, 'The number expired at their own time');
    checkEqual(await store.expireRuns(name, justAfter), 4, 'The number expired');
    checkEqual(idsOf(await store.listRuns(name, { limit: 10 })), ['touched', 'pending'], 'The remaining runs');
  },

  async 'an expired run leaves its id and aliases free'(store) {
    await mustWrite(store, run('kept', { aliases: ['shared'], updatedAt: justAfter }));
    await mustWrite(store, run('expired', { aliases: ['shared', 'own'] }));
    await store.expireRuns(name, justAfter);
    checkEqual(await store.readRun(key, 'expired'), undefined, 'The expired run');
    checkEqual(await store.writeRun(name, run('expired', { version: 2 })), false, 'Writing its next version');
    await mustWrite(store, run('expired'));
    checkEqual(await store.readRun(key, 'own'), undefined, 'The run with its alias');
    checkEqual((await store.readRun(key, 'shared'))?.id, 'kept', 'The run that shared an alias');
  },
};
