import assert from 'node:assert/strict';
import { createAce, memoryStore } from '@ace/core';
import { readTraces } from '@ace/traces';

const ace = createAce({ name: 'support', store: memoryStore(), learning: 'external' });
const { groups } = await ace.runs.import(await readTraces('traces.jsonl'), { dryRun: true });
assert.deepEqual(
  groups.map(({ count }) => count),
  [2],
);
