// Runs before each test file. Tallies and budgets go by the UTC day, so a file that could run into midnight waits it out.
import { setTimeout as sleep } from 'node:timers/promises';

const dayMs = 86_400_000;
const longestFileMs = 5 * 60_000;

const leftMs = dayMs - (Date.now() % dayMs);
if (leftMs < longestFileMs) await sleep(leftMs + 1000);
