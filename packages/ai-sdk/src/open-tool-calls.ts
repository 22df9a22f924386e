import type { Stamp } from './stamps.ts';

const maxRuns = 10_000;

// By run id, the step whose tools this process may be running. Shared, since a sub-agent may have its own middleware.
const openSteps = new Map<string, number>();

export function openToolCalls({ runId, step }: Stamp): void {
  openSteps.set(runId, step);
  // A run that stops on a tool call never closes its entry.
  const [oldest] = openSteps.size > maxRuns ? openSteps.keys() : [];
  if (oldest !== undefined) openSteps.delete(oldest);
}

export function closeToolCalls(runId: string): void {
  openSteps.delete(runId);
}

/**
 * A tool that hands its `messages` to a sub-agent hands on the parent's stamps too. They give themselves away by
 * stopping short of the step that called the tool.
 */
export function isInherited({ runId, step }: Stamp): boolean {
  return (openSteps.get(runId) ?? step) > step;
}
