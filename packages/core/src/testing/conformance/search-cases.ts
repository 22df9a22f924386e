import type { RunRecord } from '../../runs/types.ts';
import type { Store } from '../../store/store.ts';
import { type Cases, checkEqual } from './check.ts';
import { commit, erasure, idsOf, mustCommit, mustWrite, name, range, run } from './records.ts';

type Indexed = Store & Required<Pick<Store, 'indexRuns' | 'findRuns'>>;

/** A store with no index passes these cases. */
function ifIndexed(check: (store: Indexed, connect: () => Promise<Store>) => Promise<void>): Cases[string] {
  return async (store, connect) => {
    checkEqual(!!store.findRuns, !!store.indexRuns, 'Having findRuns, as it has indexRuns');
    if (store.findRuns) await check(store as Indexed, connect);
  };
}

const withTerms = (id: string, terms: string[], fields: Partial<RunRecord> = {}): RunRecord =>
  run(id, { input: JSON.stringify(terms), ...fields });

async function index(store: Store, under = name): Promise<void> {
  while (await store.indexRuns?.(under, ({ input = '[]' }) => JSON.parse(input)));
}

/** Through all pages. */
async function found(store: Indexed, terms: string[][], limit = 10): Promise<string[]> {
  const ids: string[] = [];
  let before: number | undefined;
  do {
    const { runs, next } = await store.findRuns(name, { terms, before, limit });
    ids.push(...idsOf(runs));
    before = next;
  } while (before !== undefined);
  return ids;
}

export const searchCases: Cases = {
  'findRuns needs a term of each list, and takes any text as a term': ifIndexed(async (store) => {
    const odd = ['OR', '"', 'a*', "') --", 'a:b & !c', '{,}', '\0', '退款', 'é', 'E', 'long'.repeat(1000)];
    await mustWrite(store, withTerms('ab', ['a', 'b']), withTerms('bc', ['b', 'c'], { scope: ['acme'] }));
    await mustWrite(store, withTerms('none', []), ...odd.map((term, at) => withTerms(`odd-${at}`, [term])));
    await store.writeRun('another', withTerms('elsewhere', ['a', 'b']));
    await index(store);
    await index(store, 'another');
    checkEqual(await found(store, [['b']]), ['bc', 'ab'], 'The runs with b');
    checkEqual(await found(store, [['a'], ['b']]), ['ab'], 'The runs with a and b');
    checkEqual(await found(store, [['a'], ['c']]), [], 'The runs with a and c');
    checkEqual(await found(store, [['a', 'c', 'e'], ['b']]), ['bc', 'ab'], 'The runs with a, c or e, and b');
    for (const [at, term] of odd.entries()) checkEqual(await found(store, [[term]]), [`odd-${at}`], `The term ${term}`);
  }),

  'findRuns pages from the newest, also while runs are deleted': ifIndexed(async (store) => {
    const runs = range(130).map((at) => withTerms(`${at}`, [at % 2 ? 'odd' : 'even']));
    await mustCommit(store, commit(0, { runs }));
    await index(store);
    const odd = idsOf(runs.filter((_, at) => at % 2).reverse());
    checkEqual(await found(store, [['odd']], 13), odd, 'All pages');
    const first = await store.findRuns(name, { terms: [['odd']], limit: 2 });
    checkEqual(first.runs, [runs[129], runs[127]], 'The first page');
    await mustCommit(store, commit(1, { erase: erasure({ runIds: ['129', '127'] }) }));
    const second = await store.findRuns(name, { terms: [['odd']], before: first.next, limit: 2 });
    checkEqual(idsOf(second.runs), ['125', '123'], 'The second page');
  }),

  'a run is found from when it is written, and keeps no term of an earlier version': ifIndexed(async (store) => {
    await mustWrite(store, withTerms('first', ['old']), withTerms('second', ['new']));
    await index(store);
    await mustWrite(store, withTerms('first', ['new'], { version: 2 }), withTerms('third', ['new']));
    checkEqual(await found(store, [['new']], 1), ['third', 'second', 'first'], 'Before indexing');
    await index(store);
    checkEqual(await found(store, [['new']]), ['third', 'second', 'first'], 'After indexing');
    checkEqual(await found(store, [['old']]), [], 'The earlier term');
  }),

  "a deleted run's terms do not pass to a later run": ifIndexed(async (store) => {
    const deletions = [
      () => mustCommit(store, commit(0, { erase: erasure({ runIds: ['run'] }) })),
      () => store.expireRuns(name, '2100-01-01T00:00:00.000Z'),
      () => store.deleteScope({ name, scope: [] }),
    ];
    for (const [at, deletion] of deletions.entries()) {
      await mustWrite(store, withTerms('run', [`term-${at}`]));
      await index(store);
      checkEqual(await found(store, [[`term-${at}`]]), ['run'], 'Its own term');
      checkEqual(await found(store, [[`term-${at - 1}`]]), [], 'The term of the deleted run');
      await deletion();
    }
  }),

  'runs that are written while they are indexed end with their last terms': ifIndexed(async (store, connect) => {
    const [other, ids, last] = [await connect(), range(5).map(String), 8];
    for (const version of range(last).map((at) => at + 1)) {
      const writes = ids.map((id) => mustWrite(store, withTerms(id, [`v${version}`], { version })));
      await Promise.all([index(other), ...writes, index(store)]);
    }
    await index(store);
    checkEqual((await found(store, [[`v${last}`]])).sort(), ids, 'The last term');
    checkEqual(await found(store, [range(last).map((version) => `v${version}`)]), [], 'The earlier terms');
  }),
};
