import { AceError } from '../errors.ts';
import type { Events } from '../events.ts';
import type { Scope } from '../playbook/types.ts';
import { askMetric, feedbackFromScore } from '../recording/metric.ts';
import { isOutage } from '../roles/faults.ts';
import type { Roles } from '../roles/roles.ts';
import { parseFeedback, scoreOf } from '../runs/feedback.ts';
import type { FeedbackRecord, Redact, RunRecord } from '../runs/types.ts';
import { hasToolError } from '../runs/whole-run.ts';
import type { Settings } from '../settings.ts';
import { DailyBudgetSpent } from '../stats/spending.ts';

interface Parts {
  rolesFor(scope: Scope): Roles;
  redact: Redact;
  events: Events;
  settings: Pick<Settings, 'metric' | 'judge' | 'autoRollback' | 'modelTimeoutMs'>;
}

type Check = RunRecord['learning']['checks'][number];

async function check(parts: Parts, run: RunRecord, name: Check): Promise<FeedbackRecord | undefined> {
  const { settings, redact } = parts;
  const roles = parts.rolesFor(run.scope);
  if (name === 'follow-up') {
    const { followUp } = run;
    const isCorrection = followUp?.trim() && (await roles.isCorrection({ run, followUp }));
    return isCorrection ? parseFeedback({ score: 0, comment: followUp, source: name }) : undefined;
  }
  if (!settings[name]) {
    throw new AceError(
      'invalid-input',
      `The process that stored this run has \`${name}\`. Give the one that learns it too.`,
    );
  }
  // A run owes `metric` only if it failed as the run ended, or if an earlier version stored the run.
  const score = name === 'judge' ? await roles.judge({ run }) : await askMetric(settings, run);
  return score === undefined ? undefined : feedbackFromScore(score, name, redact);
}

export interface Assessment {
  found: FeedbackRecord[];
  /** The checks that are no longer owed. */
  made: Check[];
}

/** Makes the checks that the run is owed, and gives the feedback that they yield. */
export async function assess(parts: Parts, run: RunRecord): Promise<Assessment> {
  const found: FeedbackRecord[] = [];
  const made = new Set(run.learning.checks);
  for (const name of ['follow-up', 'metric', 'judge'] as const) {
    const hasSignal = found.length > 0 || run.feedback.length > 0 || hasToolError(run);
    // Leaving the runs with a tool error unscored would hide just the failures that a playbook prevents.
    const needsScore = run.holdout !== undefined || parts.settings.autoRollback;
    const isSettled = needsScore ? found.length > 0 || scoreOf(run) !== undefined : hasSignal;
    if (!run.learning.checks.includes(name) || (name === 'judge' && isSettled)) continue;
    try {
      const feedback = await check(parts, run, name);
      if (feedback) found.push(feedback);
    } catch (error) {
      if (error instanceof DailyBudgetSpent) throw error;
      // A broken check does not hold up what a person has said about the run.
      if (found.length === 0 && run.learning.signals === run.learning.learnedSignals) throw error;
      if (isOutage(parts.events.report(error))) made.delete(name);
    }
  }
  return { found, made: [...made] };
}
