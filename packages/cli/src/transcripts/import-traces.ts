import type { Ace, ImportOptions, ImportReport, ImportStatus, RecordedRun } from '@ace/core';
import type { Traces } from '#traces';

/** The conversations that came to the same end for the same reason. */
export interface Outcome {
  status: ImportStatus;
  reason: string | undefined;
  count: number;
  /** Of the first few. */
  places: string[];
}

export interface Imported extends ImportReport {
  outcomes: Outcome[];
}

const maxPlaces = 10;

export async function importTraces(ace: Ace, traces: Traces, options: ImportOptions): Promise<Imported> {
  // Only the runs whose end is still open, so that memory does not grow with the file.
  const places = new Map<number, string>();
  const outcomes = new Map<string, Outcome>();
  const listed = new Map<number, string>();
  function settle(index: number, status: ImportStatus, reason?: string): void {
    const key = `${status} ${reason}`;
    const outcome = outcomes.get(key) ?? { status, reason, count: 0, places: [] };
    outcomes.set(key, outcome);
    outcome.count++;
    const place = places.get(index) ?? '';
    if (outcome.places.length < maxPlaces) {
      outcome.places.push(place);
      listed.set(index, place);
    }
    places.delete(index);
  }
  /** A skipped run has been chosen after all. */
  function reopen(index: number, reason: string | undefined): void {
    const place = listed.get(index);
    places.set(index, place ?? `conversation ${index + 1}`);
    const outcome = outcomes.get(`skipped ${reason}`);
    if (!outcome) return;
    outcome.places = outcome.places.filter((each) => each !== place);
    if (--outcome.count === 0) outcomes.delete(`skipped ${reason}`);
  }
  async function* runs(): AsyncGenerator<RecordedRun> {
    let index = 0;
    for await (const { place, run } of traces.withPlaces()) {
      places.set(index++, place);
      yield run;
    }
  }

  const report = await ace.runs.import(runs(), {
    ...options,
    onProgress(progress) {
      const { index, status, reason } = progress.run;
      if (status !== 'chosen') settle(index, status, reason);
      else if (progress.stage === 'learning') reopen(index, reason);
      options.onProgress?.(progress);
    },
  });
  for (const index of places.keys()) settle(index, 'chosen');
  return { ...report, outcomes: [...outcomes.values()] };
}
