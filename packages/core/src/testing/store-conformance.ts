import type { Store } from '../store/store.ts';
import { assertKeys } from '../validate.ts';
import { commitCases } from './conformance/commit-cases.ts';
import { dataCases } from './conformance/data-cases.ts';
import { documentCases } from './conformance/document-cases.ts';
import { eraseCases } from './conformance/erase-cases.ts';
import { isolationCases } from './conformance/isolation-cases.ts';
import { lifecycleCases, persistenceCases } from './conformance/lifecycle-cases.ts';
import { playbookCases } from './conformance/playbook-cases.ts';
import { raceCases } from './conformance/race-cases.ts';
import { runCases } from './conformance/run-cases.ts';
import { runListCases } from './conformance/run-list-cases.ts';
import { scopeCases } from './conformance/scope-cases.ts';
import { searchCases } from './conformance/search-cases.ts';
import { vectorCases } from './conformance/vector-cases.ts';

interface ConformanceOptions {
  /** Makes an empty store, which the suite closes. `id` is new for each case, and fit to name a file or a schema. */
  create(id: string): Store | PromiseLike<Store>;
  /** Says that `create` with the same id connects to the same data again, also after `close`. */
  persistent?: boolean | undefined;
}

interface ConformanceCase {
  name: string;
  /** Rejects with what the store got wrong. */
  run(): Promise<void>;
}

/**
 * The `Store` contract as cases for any test runner.
 *
 * @example
 * for (const { name, run } of storeConformance({ create: () => memoryStore() })) test(name, run);
 */
export function storeConformance(options: ConformanceOptions): ConformanceCase[] {
  assertKeys(options, ['create', 'persistent'], 'An option of storeConformance');
  const { create, persistent = false } = options;
  const cases = {
    ...playbookCases,
    ...commitCases,
    ...vectorCases,
    ...runCases,
    ...runListCases,
    ...searchCases,
    ...documentCases,
    ...eraseCases,
    ...scopeCases,
    ...isolationCases,
    ...dataCases,
    ...raceCases,
    ...lifecycleCases,
    ...(persistent && persistenceCases),
  };

  return Object.entries(cases).map(([name, check]) => ({
    name,
    async run() {
      const id = `ace_${crypto.randomUUID().replaceAll('-', '')}`;
      const store = await create(id);
      const opened = [store];
      async function connect(): Promise<Store> {
        if (!persistent) return store;
        const connection = await create(id);
        opened.push(connection);
        return connection;
      }
      try {
        await check(store, connect);
      } catch (error) {
        // A failure to close must not hide this one.
        await Promise.allSettled(opened.map((connection) => connection.close()));
        throw error;
      }
      await Promise.all(opened.map((connection) => connection.close()));
    },
  }));
}
