import { AceError } from '../../errors.ts';
import { pacer } from '../../pacer.ts';
import type { RunRecord } from '../../runs/types.ts';
import type { Runs } from '../../store/runs.ts';
import type { RunFilter } from '../../store/store.ts';
import type { OutcomeParts, Outcomes } from '../outcome.ts';
import { type Filter, mayPass } from './filter.ts';
import { matchesIn } from './match.ts';
import { termsOfFilter, termsOfRun } from './terms.ts';
import type { RunMatch } from './types.ts';
import { waitingRunIds } from './waiting.ts';

interface Found {
  run: RunRecord;
  matches?: RunMatch[];
}

const indexEveryMs = 60_000;
/** The next look for work waits meanwhile. */
const indexForMs = 500;
/** What a search spends on a backlog, and how many runs it then reads without the index. */
const backlog = { indexForMs: 2000, maxRuns: 1000 };
const pageSize = { least: 20, most: 200 };

/** Says whether all runs are indexed now. */
async function indexFor(runs: Runs, ms: number): Promise<boolean> {
  const until = performance.now() + ms;
  while (await runs.index(termsOfRun)) if (performance.now() >= until) return false;
  return true;
}

/** The newest runs answer many searches in full. Any other fails, since part of an answer would pass for all of it. */
async function* withoutIndex(runs: Runs, filter: RunFilter): AsyncGenerator<RunRecord> {
  let count = 0;
  for await (const run of runs.each(filter)) {
    count += 1;
    if (count > backlog.maxRuns) {
      throw new AceError('still-indexing', 'The runs are still being indexed. Search again: each try indexes more.');
    }
    yield run;
  }
}

/** An index only narrows the search. Each run is tested here, so all stores find the same, with an index or without. */
export async function findRuns(
  parts: OutcomeParts & { runs: Runs },
  outcomes: Outcomes,
  { limit, offset, ...filter }: Filter & { limit: number; offset: number },
): Promise<Found[]> {
  const { runs } = parts;
  const { phrases, scores, times, result, ...plain } = filter;
  if (!phrases && !scores && !times && !result) {
    return (await runs.list({ ...plain, limit, offset })).map((run) => ({ run }));
  }
  const waiting = result === 'waiting' ? await waitingRunIds(parts, filter) : undefined;
  if (phrases?.length === 0 || waiting?.length === 0) return [];
  const isIndexed = await indexFor(runs, backlog.indexForMs);

  const pause = pacer();
  const found: Found[] = [];
  const size = Math.min(Math.max(offset + limit, pageSize.least), pageSize.most);
  const terms = termsOfFilter(filter, waiting);
  for await (const run of isIndexed ? runs.candidates(plain, terms, size) : withoutIndex(runs, plain)) {
    await pause();
    if (!mayPass(run, filter)) continue;
    const matches = phrases && matchesIn(run, phrases);
    if ((phrases && !matches) || (result && (await outcomes.ofRun(run)).kind !== result)) continue;
    if (found.push({ run, ...(matches && { matches }) }) === offset + limit) break;
  }
  return found.slice(offset);
}

/** Gives a step for learning to take when it has no work, so that a search has little left to index. */
export function indexer(runs: Runs): () => Promise<void> {
  let doneAt = Number.NEGATIVE_INFINITY;
  return async () => {
    const startedAt = performance.now();
    if (startedAt - doneAt < indexEveryMs) return;
    doneAt = startedAt;
    if (!(await indexFor(runs, indexForMs))) doneAt = Number.NEGATIVE_INFINITY;
  };
}
