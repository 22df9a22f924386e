import pLimit from 'p-limit';
import * as z from 'zod/mini';
import type { Ace } from '../ace.ts';
import { AceError } from '../errors.ts';
import type { Added } from '../forgetting/admit.ts';
import type { Lifecycle } from '../lifecycle.ts';
import { parseRunId, scopeOrRoot } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import type { Inbox } from '../recording/inbox.ts';
import type { Scorer } from '../recording/metric.ts';
import { recordedSchema, scoringOf, snapshotRun } from '../recording/recorded-run.ts';
import type { RunLog } from '../recording/run-log.ts';
import { scheduled } from '../runs/record.ts';
import type { Redact, RunDetails, RunRecord } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import type { Documents } from '../store/documents.ts';
import type { Runs } from '../store/runs.ts';
import { assertKeys, validate } from '../validate.ts';
import type { Background } from './background.ts';
import { parseOptions } from './find-runs/filter.ts';
import { findRuns } from './find-runs/find-runs.ts';
import type { Learner } from './learner.ts';
import { type OutcomeParts, Outcomes } from './outcome.ts';
import { listFeedback, withOutcomes } from './read-feedback.ts';

function scopeIn(options: { scope?: Scope | undefined } | undefined): Scope {
  assertKeys(options, ['scope'], 'The query');
  return scopeOrRoot(options?.scope);
}

interface Parts extends OutcomeParts {
  log: RunLog;
  runs: Runs;
  learner: Learner;
  background: Background;
  lifecycle: Lifecycle;
  policy: PolicyKeeper;
  redact: Redact;
  settings: Settings;
  inbox: Inbox;
  scorer: Scorer;
  documents: Documents;
  importRuns: Ace['runs']['import'];
  admit(run: RunRecord, isDated: boolean): Promise<Added | undefined>;
}

export function runsApi(parts: Parts): Pick<Ace, 'listFeedback' | 'learn' | 'record' | 'runs'> {
  const { log, inbox, background, learner, lifecycle, policy, scorer, settings } = parts;

  /** Nothing is written when a run merely falls silent, so that is worked out on reading. */
  async function present(run: RunRecord, outcomes: Outcomes): Promise<RunDetails> {
    const isSilent =
      run.input !== undefined && !run.outcome && Date.parse(run.updatedAt) + settings.idleMs <= Date.now();
    return structuredClone(await withOutcomes(outcomes, isSilent ? { ...run, outcome: 'abandoned' } : run));
  }

  return {
    async listFeedback(query = {}) {
      await log.saveAll();
      return listFeedback(parts, query);
    },

    async learn(runs) {
      lifecycle.assertWritable();
      validate(z.array(recordedSchema), runs, 'The list of runs');
      const snapshots = runs.map((run) => snapshotRun(parts, run));
      const scorings = runs.map((run) => scoringOf(parts, run));
      await policy.recent();
      const records = await pLimit(settings.concurrency).map(snapshots, async (finish, index) => {
        const [run, score] = [finish(), scorings[index]];
        if (!score || (await log.read(run.scope, run.id))?.input !== undefined) return run;
        return scheduled((await score(run))(run), settings);
      });
      const { report } = await learner.learnNew(records, (run, index) =>
        parts.admit(run, runs[index]?.createdAt !== undefined),
      );
      background.notice();
      return report;
    },

    async record(run) {
      lifecycle.assertWritable();
      validate(recordedSchema, run, 'The run');
      const [id, isDated] = [run.id ?? crypto.randomUUID(), run.createdAt !== undefined];
      const finish = snapshotRun(parts, { ...run, id });
      const written = Promise.resolve(policy.recent()).then(() => parts.admit(finish(), isDated));
      const [score, startedAt] = [scoringOf(parts, run), Date.now()];
      const scored = written.then(async (added) => {
        if (!score || !added || added.known) return added?.run;
        const origin = { scope: added.run.scope, id, userId: run.userId, startedAt, start: undefined, isNew: false };
        return scorer.track(score(added.run).then((patch) => log.buffer(origin, patch, { isOptional: false })));
      });
      background.finishAfterResponse(scored.catch(() => undefined));
      const added = await written;
      if (!added) return { runId: id, known: false, forgotten: true };
      background.notice(added.run);
      return { runId: added.run.id, known: added.known };
    },

    runs: {
      async get(runId, options) {
        const at = [scopeIn(options), parseRunId(runId)] as const;
        const run = (await log.read(...at)) ?? (await inbox.waitingFor(...at));
        return run && present(run, new Outcomes(parts));
      },

      async list(options = {}) {
        const query = parseOptions(options);
        await log.saveAll();
        const outcomes = new Outcomes(parts);
        const found = await findRuns(parts, outcomes, query);
        return Promise.all(found.map(async ({ run, ...more }) => ({ ...(await present(run, outcomes)), ...more })));
      },

      import: parts.importRuns,

      failures: async (query) => (await import('../failures/read-groups.ts')).listFailures(parts, query),

      async retry(runId, options) {
        lifecycle.assertWritable();
        const at = [scopeIn(options), parseRunId(runId)] as const;
        await log.saveRun(...at);
        await log.bringNews(...at, (run) => {
          if (run.learning.status === 'failed') return { ...run };
          throw new AceError('not-found', 'This scope has no run with that id whose learning has failed.');
        });
      },
    },
  };
}
