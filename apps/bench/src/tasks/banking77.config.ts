import { defineConfig } from '@ace/cli';
import { memoryStore } from '@ace/core';
import { readBanking77 } from './banking77.ts';
import { sourceOfConfig } from './splits.ts';

export default defineConfig(async () => ({
  name: 'banking77',
  store: memoryStore(),
  ...(await readBanking77(sourceOfConfig())),
}));
