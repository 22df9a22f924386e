export { createProgress } from './create-progress.ts';
export type {
  Feature,
  FeatureDefinition,
  ProgressChange,
  ProgressOptions,
  ProgressRecord,
  ProgressTool,
  ProgressTracker,
  Task,
  Verdict,
  Verifier,
} from './types.ts';
