import { AceError } from '../errors.ts';
import type { Scope } from '../playbook/types.ts';
import { feedbackFromScore, type Scorer } from '../recording/metric.ts';
import { scoringOf } from '../recording/recorded-run.ts';
import { isOutage } from '../roles/faults.ts';
import { promptTokensOf } from '../roles/output-room.ts';
import { judgePrompt } from '../roles/prompts/judge.ts';
import type { Roles } from '../roles/roles.ts';
import { withReplacedFeedback } from '../runs/merge-feedback.ts';
import type { RecordedRun } from '../runs/recorded.ts';
import type { Redact, RunRecord } from '../runs/types.ts';
import { hasToolError } from '../runs/whole-run.ts';
import type { Settings } from '../settings.ts';
import { DailyBudgetSpent } from '../stats/spending.ts';
import type { Documents } from '../store/documents.ts';
import type { Runs } from '../store/runs.ts';
import type { Tombstones } from '../store/tombstones.ts';
import { hasGrown, placed, type Version } from './versions.ts';

export interface ScoringParts {
  runs: Runs;
  documents: Documents;
  tombstones: Tombstones;
  scorer: Scorer;
  rolesFor(scope: Scope): Roles;
  redact: Redact;
  settings: Settings;
}

/** Has the `metric` score an imported run, or else the `judge` if it has no signal. They see it again only if it has grown. */
export class Scoring {
  /** How many runs the judge was asked about, or in a dry run would be. */
  judged = 0;
  judgeTokens = 0;
  readonly #parts: ScoringParts;
  readonly #isDry: boolean;
  readonly #onError: (error: AceError) => void;

  constructor(parts: ScoringParts, isDry: boolean, onError: (error: AceError) => void) {
    this.#parts = parts;
    this.#isDry = isDry;
    this.#onError = onError;
  }

  async scored(version: Version, recorded: RecordedRun): Promise<RunRecord> {
    const { run } = version;
    const { settings, rolesFor, redact } = this.#parts;
    const needsJudge = settings.judge && run.feedback.length === 0 && !hasToolError(run);
    if (!(settings.metric || needsJudge) || !(await this.#isNew(version))) return run;
    const measure = scoringOf(this.#parts, recorded);
    if (measure) {
      const measured = (await measure(run))(run);
      const message = '`metric` failed, so a run was stored without its score.';
      if (measured.learning.checks.includes('metric'))
        this.#onError(new AceError('callback-failed', message, { runIds: [run.id] }));
      return measured;
    }
    this.judged += 1;
    this.judgeTokens += promptTokensOf({ role: 'judge', ...judgePrompt({ run }) });
    if (this.#isDry) return run;
    try {
      return withReplacedFeedback(run, feedbackFromScore(await rolesFor(run.scope).judge({ run }), 'judge', redact));
    } catch (error) {
      // It is stored unscored, and so the next import asks again.
      if (!AceError.is(error) || isOutage(error) || error instanceof DailyBudgetSpent) throw error;
      this.#onError(error);
      return run;
    }
  }

  async #isNew(version: Version): Promise<boolean> {
    const { runs, documents, tombstones } = this.#parts;
    const { run, receipt } = await placed(documents, version);
    const feedback = receipt?.value.feedback ?? (await runs.read(run.scope, run.id))?.feedback;
    const happenedAt = run.imported?.isUndated ? undefined : Date.parse(run.createdAt);
    return (!feedback?.length || hasGrown(version, receipt?.value)) && !(await tombstones.cover(run, happenedAt));
  }
}
