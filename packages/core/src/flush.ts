import type { Ace } from './ace.ts';
import type { AceError } from './errors.ts';
import type { Background } from './learning/background.ts';
import type { FeedbackApi } from './learning/feedback-api.ts';
import type { Learner } from './learning/learner.ts';
import { emptyReport } from './learning/pass.ts';
import type { Waves } from './learning/waves.ts';
import type { Lifecycle } from './lifecycle.ts';
import type { PolicyKeeper } from './policy/keeper.ts';
import type { Scorer } from './recording/metric.ts';
import type { RunLog } from './recording/run-log.ts';
import type { LearnReport } from './reports.ts';
import type { Settings } from './settings.ts';
import type { BlockBill } from './stats/block-bill.ts';

interface Parts {
  feedback: FeedbackApi;
  log: RunLog;
  bill: BlockBill;
  scorer: Scorer;
  learner: Learner;
  waves: Waves;
  background: Background;
  lifecycle: Lifecycle;
  policy: PolicyKeeper;
  settings: Pick<Settings, 'learning'>;
}

/** Finishes the work that the parts have in hand, in the order in which one feeds the next. */
export function flushApi(parts: Parts): Pick<Ace, 'flush' | 'close'> {
  const { feedback, log, bill, scorer, learner, waves, background, lifecycle, policy, settings } = parts;
  let closed: Promise<void> | undefined;

  async function flush(learn: boolean): Promise<LearnReport> {
    await feedback.allStored();
    // The run log has already reported this.
    const unsaved = await log.saveAll().then(
      () => [],
      (error: AceError) => [error],
    );
    await Promise.all([policy.settled(), bill.save()]);
    await (learn ? scorer.finish() : scorer.finishSoon());
    const report = learn ? (await learner.learnReady()).report : emptyReport();
    return { ...report, errors: [...unsaved, ...report.errors] };
  }

  return {
    flush: () => flush(lifecycle.isWritable),
    close() {
      lifecycle.isClosed = true;
      background.stop();
      closed ??= flush(false).then(async () => {
        await waves.finish(settings.learning === 'background' ? learner.learnReady() : Promise.resolve());
        log.stop();
      });
      return closed;
    },
  };
}
