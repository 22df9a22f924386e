export type { Ace, AceEvents } from './ace.ts';
export type { ApplyResult, Consolidation, Playbook } from './ace-playbook.ts';
export { createAce } from './create-ace.ts';
export type { Difference, ScopeSync, SyncOptions, SyncReport } from './editing/sync-types.ts';
export { AceError, type AceErrorCode } from './errors.ts';
export type { FailureExample, FailureGroup, FailureLesson, FailureQuery } from './failures/types.ts';
export type { SyncFile, SyncLesson, SyncScope } from './formats/sync-file.ts';
export type { ExportFile } from './formats/types.ts';
export type { ImportOptions, ImportProgress, ImportReport, ImportStatus } from './importing/types.ts';
export { beginCall, evaluate, runWorker, train } from './internals.ts';
export type { ListedRun, ListRunsOptions, RunMatch } from './learning/find-runs/types.ts';
export type { Embedder, JsonSchema, Model, ModelReply, ModelRequest, Usage } from './model.ts';
export type { AceOptions, Score, TrialOptions } from './options.ts';
export { effectiveness } from './playbook/chain.ts';
export type {
  Applied,
  Bullet,
  Change,
  Conflict,
  Decision,
  Entry,
  Evidence,
  LessonDetails,
  Operation,
  Proposal,
  Rejected,
  Revision,
  Scope,
  Vote,
} from './playbook/types.ts';
export type {
  BeginCallOptions,
  Call,
  CallOptions,
  ContentPart,
  Reply,
  Stamp,
  ToolCall,
  ToolResult,
  Transcript,
  TranscriptEntry,
} from './recording/types.ts';
export type { ForgetReport, LearnReport } from './reports.ts';
export type { RecordedRun } from './runs/recorded.ts';
export type { RunResult, TaughtLesson } from './runs/result.ts';
export type { Serving } from './runs/serving.ts';
export type {
  Block,
  Feedback,
  FeedbackOutcome,
  FeedbackRecord,
  ListedFeedback,
  Message,
  Outcome,
  Placement,
  Reflection,
  Run,
  RunDetails,
  RunIdentity,
  RunRecord,
  StartRunOptions,
  Step,
  ToolDefinition,
  TrackedFeedback,
  TrialRecord,
} from './runs/types.ts';
export type { Scheduler, Turn } from './scheduler.ts';
export type { DayStats, HoldoutStats, Stats } from './stats/types.ts';
export { memoryStore } from './store/memory-store.ts';
export type {
  Commit,
  DocumentQuery,
  Erasure,
  PendingRunQuery,
  PlaybookChanges,
  RunFilter,
  RunPage,
  RunQuery,
  Store,
  StoreDocument,
  StoreKey,
  TermQuery,
  VectorRecord,
} from './store/store.ts';
export type {
  Comparison,
  EvaluateOptions,
  EvaluateReport,
  Evaluation,
  Example,
  Journal,
  TaskProgress,
  TrainOptions,
  TrainReport,
} from './training/types.ts';
export type { TryChange, TryOptions, TryReport } from './trials/try-types.ts';
