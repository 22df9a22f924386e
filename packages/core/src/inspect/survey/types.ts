import type { Scope } from '../../playbook/types.ts';
import type { HoldoutStats } from '../../stats/types.ts';

/** Of one scope alone. */
export interface ScopeCounts {
  scope: Scope;
  /** Its own active lessons, without the inherited ones. */
  lessons: number;
  /** Those that a person can still approve, without users' own lessons. */
  proposals: number;
  conflicts: number;
}

/** What needs a person, in a scope and those below it. */
export interface Today {
  hasRuns: boolean;
  hasLessons: boolean;
  /** `scopes` are the few where the most waits. */
  review: { proposals: number; conflicts: number; scopeCount: number; scopes: ScopeCounts[] };
  /** Runs whose learning failed. */
  failedRuns: number;
  /** Run ids that have had feedback for over a minute, and no run. It stops counting at 100. */
  unmatched: { count: number; examples: { scope: Scope; runId: string; createdAt: string }[] };
  isBudgetSpent: boolean;
  /** The latest automatic ones of the last seven days. */
  rollbacks: { scope: Scope; revision: number; createdAt: string }[];
}

export interface ScopeQuery {
  /** A part of the scope's name, in any case. */
  query?: string | undefined;
  offset: number;
  limit: number;
}

/** Of a scope and those below it. */
export interface Tenant {
  scope: Scope;
  lessons: number;
  scoredRuns: number;
  /** Each counts once, with the mean of its scores, on the day of its latest scored run. */
  conversations: number;
  meanScore: number | undefined;
  /** 95%. Undefined while there are too few conversations to tell. */
  interval: [low: number, high: number] | undefined;
  holdout: HoldoutStats | undefined;
  learningTokens: number;
  blockTokens: number;
}

/** Where lessons are that a scope's own playbook does not show. */
export interface Elsewhere {
  /** The few scopes below it that have the most, of `scopeCount` that have any. */
  scopes: ScopeCounts[];
  scopeCount: number;
  /** Whether users have lessons of their own, in it or below it. */
  hasOwnLessons: boolean;
}

/** Looks over many scopes at once. Each method covers a scope and those below it. */
export interface Survey {
  today(scope: Scope): Promise<Today>;
  /** By name. `runs` are the scope's own. */
  scopes(scope: Scope, query: ScopeQuery): Promise<{ scopes: (ScopeCounts & { runs: number })[]; total: number }>;
  /** The scopes one level down, by name. */
  tenants(scope: Scope, query: ScopeQuery & { days: number }): Promise<{ tenants: Tenant[]; total: number }>;
  elsewhere(scope: Scope): Promise<Elsewhere>;
  /** The scopes that have a conflict, by name. */
  conflicted(scope: Scope): Promise<Scope[]>;
  /** The store's other playbooks. They are not for whoever has only a key to this one. */
  otherNames(): Promise<string[]>;
}
