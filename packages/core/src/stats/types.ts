/** One UTC day. */
export interface DayStats {
  /** Such as `2026-03-31`. */
  date: string;
  /** The runs that began on this day and have a score, but for those held out. */
  scoredRuns: number;
  meanScore: number | undefined;
  /** Learning's model calls, by role. Tokens are estimated where a model reports none. */
  usage: Record<
    'reflector' | 'curator' | 'judge' | 'trial',
    { calls: number; inputTokens: number; cachedTokens: number; outputTokens: number }
  >;
  /** The app's own calls that carried a block, and an estimate of the tokens that it added to them. */
  block: { calls: number; inputTokens: number; cachedTokens: number };
  /** The scope's own playbook at the end of the day. */
  playbook: { bullets: number; tokens: number };
}

export interface HoldoutStats {
  /** The `holdout` option. Each share has its own scores. */
  share: number;
  /** `count` is of scored conversations, each of which counts once, with the mean score of its runs. */
  withPlaybook: { count: number; meanScore: number | undefined };
  heldOut: { count: number; meanScore: number | undefined };
  /** The first mean less the second. Undefined until both have a score. */
  lift: number | undefined;
  /** Holds the true lift 95% of the time, however often it is looked at. */
  interval: [low: number, high: number];
  verdict: 'better' | 'worse' | 'cannot tell';
}

/** Of a scope and all those below it, so the root's are everyone's. Only `playbook` is of the scope alone. */
export interface Stats {
  /** Absent without a `holdout` in the policy. It covers all time, whatever `days` is. */
  holdout?: HoldoutStats | undefined;
  /** Every day, oldest first. The last is today. */
  days: DayStats[];
  /** Today's learning tokens. All scopes share `dailyTokenBudget`, so only the root is told the `limit`. */
  budget: { used: number; limit: number | undefined };
  runs: { pending: number; failed: number };
  playbook: {
    revision: number;
    bullets: number;
    tokens: number;
    maxBullets: number | undefined;
    /** Absent until a policy sets it. */
    maxPlaybookTokens: number | undefined;
  };
}
