export { feedbackAs } from '../internals.ts';
export type { Policy } from '../options.ts';
export type { PolicyReport } from '../policy/keeper.ts';
export { type BulletStory, storyOf } from './bullet-story.ts';
export { learningModeOf, overviewOf, versionOf } from './overview.ts';
export { overridePolicy, policyOf } from './policy.ts';
export { type BulletDiff, diffRevisions, type RevisionDiff } from './revision-diff.ts';
export { surveyOf } from './survey/survey-of.ts';
export type { Survey } from './survey/types.ts';
