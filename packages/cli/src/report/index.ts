export { reportOfEvaluation } from './report-of-evaluation.ts';
export { reportOfTraining } from './report-of-training.ts';
export { reportToHtml } from './report-to-html.ts';
export { reportToText } from './report-to-text.ts';
export type { Report, RunInfo } from './types.ts';
