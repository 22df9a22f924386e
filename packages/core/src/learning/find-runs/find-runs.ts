import { pacer } from '../../pacer.ts';
import type { RunRecord } from '../../runs/types.ts';
import type { Runs } from '../../store/runs.ts';
import type { Outcomes } from '../outcome.ts';
import { type Filter, mayPass } from './filter.ts';
import { matchesIn } from './match.ts';
import { termsOfFilter, termsOfRun } from './terms.ts';
import type { RunMatch } from './types.ts';

interface Found {
  run: RunRecord;
  matches?: RunMatch[];
}

const indexEveryMs = 60_000;
/** The next look for work waits meanwhile. */
const indexForMs = 500;
const pageSize = { least: 20, most: 200 };

/** An index only narrows the search. Each run is tested here, so all stores find the same, with an index or without. */
export async function findRuns(
  runs: Runs,
  outcomes: Outcomes,
  { limit, offset, ...filter }: Filter & { limit: number; offset: number },
): Promise<Found[]> {
  const { phrases, scores, times, result, ...plain } = filter;
  if (!phrases && !scores && !times && !result) {
    return (await runs.list({ ...plain, limit, offset })).map((run) => ({ run }));
  }
  if (phrases?.length === 0) return [];
  while (await runs.index(termsOfRun));

  const pause = pacer();
  const found: Found[] = [];
  const size = Math.min(Math.max(offset + limit, pageSize.least), pageSize.most);
  for await (const run of runs.candidates(plain, termsOfFilter(filter), size)) {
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
    while (await runs.index(termsOfRun)) {
      if (performance.now() - startedAt < indexForMs) continue;
      doneAt = Number.NEGATIVE_INFINITY;
      return;
    }
  };
}
