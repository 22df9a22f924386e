export type { Ace, AceEvents, ApplyResult, LearnReport, Playbook, RecordedRun } from './ace.ts';
export { AceError, type AceErrorCode } from './errors.ts';
export type { Embedder, JsonSchema, Model, ModelReply, ModelRequest, Usage } from './model.ts';
export type { Bullet, Change, Conflict, Entry, Operation, Revision, Scope, Vote } from './playbook/types.ts';
export type {
  Block,
  Feedback,
  Message,
  Outcome,
  Placement,
  Reflection,
  Run,
  RunIdentity,
  RunRecord,
  StartRunOptions,
  Step,
} from './runs/types.ts';
export { memoryStore } from './store/memory-store.ts';
export type { Commit, Store, StoreKey, VectorRecord } from './store/store.ts';
