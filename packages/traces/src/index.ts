export { readTraces } from './read-traces.ts';
export type { PlacedRun, Scale, Tally, TraceOptions, TraceSummary, Traces } from './types.ts';
