import { defineConfig } from 'vitest/config';

const modelTests = '{packages,apps}/*/{src,test}/**/*.model.test.ts';
const postgresTests = '{packages,apps}/*/{src,test}/**/*.postgres.test.ts';
const browserTests = 'apps/*/{src,test}/**/*.browser.test.ts';

/** The limits only end a test that hangs. A loaded machine must stay well within them. */
const steady = {
  setupFiles: ['packages/core/test/past-midnight.ts'],
  expect: { poll: { timeout: 30_000 } },
};
const patient = { ...steady, testTimeout: 300_000, hookTimeout: 300_000 };

export default defineConfig({
  // Workspace packages resolve to their sources, so tests need no build.
  ssr: { resolve: { conditions: ['ace-source', 'node', 'import'] } },
  test: {
    // The default leaves a core free, which is half of a small CI machine.
    maxWorkers: '100%',
    // Most tests give no store.
    onConsoleLog: (log) => !/^\[ace\] ".*" has no store/.test(log),
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{packages,apps}/*/{src,test}/**/*.test.ts'],
          exclude: [modelTests, postgresTests, browserTests],
          ...steady,
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        extends: true,
        test: {
          name: 'models',
          include: [modelTests],
          // Two models at once would fight over the cores.
          fileParallelism: false,
          testTimeout: 600_000,
          hookTimeout: 600_000,
        },
      },
      {
        extends: false,
        // With the `import` condition, pg's `require('pg-pool')` gets a module object.
        ssr: { resolve: { conditions: ['ace-source', 'node'] } },
        test: { name: 'postgres', include: [postgresTests], ...patient },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: [browserTests],
          globalSetup: 'apps/studio/test/build-page.ts',
          ...patient,
        },
      },
    ],
  },
});
