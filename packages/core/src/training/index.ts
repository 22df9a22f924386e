import type { EvaluateOptions, EvaluateReport, Example, TrainOptions, TrainReport } from './types.ts';

// Both load on first use, so that an app that only serves requests starts without them.

/** Learns from examples on a copy of the playbook, and publishes the version that does best on validation. */
export async function train<Row extends Example, Output = string>(
  options: TrainOptions<Row, Output>,
): Promise<TrainReport<Row, Output>> {
  return (await import('./train.ts')).train(options);
}

/** Scores the playbook as it is now. Nothing is stored and nothing is learned. */
export async function evaluate<Row extends Example, Output = string>(
  options: EvaluateOptions<Row, Output>,
): Promise<EvaluateReport<Row, Output>> {
  return (await import('./evaluate.ts')).evaluate(options);
}
