import type { AceOptions, Scope, Store } from '@ace/core';
import type { ZodObject } from 'zod';

export interface ProgressOptions {
  /** Use the name that you give `createAce`, so that its `forget` reaches this record. */
  name: string;
  /** One piece of work. Nothing is inherited from the scopes above. */
  scope?: Scope | undefined;
  store: Store;
  /** As in `createAce`, and on by default. It leaves alone addresses, phone numbers and the features that your code defines. */
  redact?: AceOptions['redact'];
  /** Functions that run a step, by verifier name. This tracker takes no other verdict under these names, and no agent may give one. */
  verifiers?: Record<string, Verifier> | undefined;
  /** For each step. Default 300,000. */
  verifierTimeoutMs?: number | undefined;
  /** Default 2,000; at least 400. */
  maxBriefingTokens?: number | undefined;
}

export type TaskStatus = 'next' | 'in-progress' | 'blocked' | 'completed' | 'dropped';

export interface Task {
  id: number;
  text: string;
  status: TaskStatus;
  /** Why it is blocked or dropped, or a note. */
  reason?: string | undefined;
  /** The task cannot be completed before this feature is. */
  feature?: string | undefined;
  /** Who changed it last. */
  agent?: string | undefined;
  updatedAt: string;
}

export interface TaskChange {
  /** An open task. Without it, the open task with this text, or else a new one. */
  id?: number | null | undefined;
  text?: string | null | undefined;
  status: TaskStatus;
  reason?: string | null | undefined;
  feature?: string | null | undefined;
}

export interface ProgressChange {
  summary?: string | null | undefined;
  tasks?: TaskChange[] | null | undefined;
  agent?: string | undefined;
}

export interface Summary {
  text: string;
  agent?: string | undefined;
  createdAt: string;
}

/** Each list is oldest first. */
export interface ProgressRecord {
  summary: Summary | undefined;
  earlierSummaries: Summary[];
  completed: Task[];
  inProgress: Task[];
  next: Task[];
  blocked: Task[];
}

export interface Verdict {
  /** The feature's revision that was checked. */
  revision: number;
  /** From 1. */
  step: number;
  /** The step as it read then. */
  text: string;
  verifier: string;
  passed: boolean;
  reason?: string | undefined;
  createdAt: string;
}

export interface FeatureStep {
  text: string;
  verifier: string;
  /** The latest that still counts. */
  verdict?: Verdict | undefined;
}

export interface Feature {
  id: string;
  description: string;
  /** Changes whenever the steps do, and is never used again. */
  revision: number;
  status: 'unverified' | 'failing' | 'complete';
  origin: 'app' | 'agent';
  steps: FeatureStep[];
}

export interface FeatureDefinition {
  id: string;
  description: string;
  /** For each step that does not name its own. */
  verifier: string;
  steps: (string | { text: string; verifier: string })[];
}

export type VerifierResult = { passed: boolean; reason?: string | undefined };

/** Throwing is a failure, with the error's message as its reason. */
export type Verifier = (check: {
  feature: Feature;
  step: FeatureStep;
  signal: AbortSignal;
}) => VerifierResult | Promise<VerifierResult>;

export interface GivenVerdict extends Pick<Verdict, 'revision' | 'step' | 'verifier' | 'passed'> {
  reason?: string | null | undefined;
}

/** For the app. An agent gets only what `workerTools` or `verifierTools` offer. */
export interface Features {
  /** Adds or replaces. The same steps keep their verdicts, so it is safe to call at every start. */
  define(definition: FeatureDefinition): Promise<Feature>;
  /** Deletes the feature and its history. */
  remove(id: string): Promise<void>;
  get(id: string): Promise<Feature | undefined>;
  /** In the order in which they were first defined. */
  list(): Promise<Feature[]>;
  /** Runs, in order, each step whose verifier is a registered function. */
  verify(id: string, options?: { signal?: AbortSignal | undefined }): Promise<Feature>;
  /** The verdict of a verifier that is not a function, such as a person. */
  recordVerdict(id: string, verdict: GivenVerdict): Promise<Feature>;
  /** The verdicts of all revisions, or the latest `limit`, oldest first. */
  history(id: string, options?: { limit?: number | undefined }): Promise<Verdict[]>;
}

export type BriefingSection =
  | 'summary'
  | 'in-progress'
  | 'blocked'
  | 'open-features'
  | 'next'
  | 'complete-features'
  | 'completed';

export interface BriefingOptions {
  /** Only this section, after its first `skip` entries. */
  section?: BriefingSection | null | undefined;
  skip?: number | null | undefined;
}

export interface ProgressTracker {
  /** All or nothing. Resolves to the tasks as changed. */
  update(change: ProgressChange): Promise<Task[]>;
  get(): Promise<ProgressRecord>;
  briefing(options?: BriefingOptions): Promise<string>;
  features: Features;
  /** With `newFeatureVerifier`, the agent may add features, and that verifier gets their steps. */
  workerTools(options?: { agent?: string | undefined; newFeatureVerifier?: string | undefined }): ProgressTool[];
  /** For a second agent or a person. Every verdict is recorded under this name. */
  verifierTools(verifier: string): ProgressTool[];
}

export interface ProgressTool {
  name: string;
  description: string;
  schema: ZodObject;
  /** Rejects with an `AceError` whose message is written for the model. */
  execute(input: unknown, options?: { signal?: AbortSignal | undefined }): Promise<string>;
}
