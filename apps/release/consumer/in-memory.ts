import { memoryStore } from '@ace/core';
import { learn } from './learn.js';

await learn(String(process.argv[2]), memoryStore());
