import { type Ace, AceError } from '@ace/core';

/** Searches until the runs are indexed and there is an answer, as Studio and the CLI do. Gives each try's milliseconds. */
export async function searchFirst(ace: Ace): Promise<number[]> {
  const times: number[] = [];
  for (let isDone = false; !isDone; ) {
    const startedAt = performance.now();
    isDone = await ace.runs.list({ query: 'xylophones', includeBelow: true }).then(
      () => true,
      (error: unknown) => (AceError.is(error, 'still-indexing') ? false : Promise.reject(error)),
    );
    times.push(performance.now() - startedAt);
  }
  return times;
}
