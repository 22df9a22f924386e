import { withCheck } from '../runs/record.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Engine } from './engine.ts';
import type { RunSink } from './run-handle.ts';

type NewRun = Pick<RunRecord, 'id' | 'scope' | 'input' | 'history' | 'conversationId'>;

/** Hands the run's input to the run before it, for the judge to read, and makes this run the conversation's latest. */
export function withFollowUp(engine: Engine, sink: RunSink, run: NewRun, previousRunId: string | undefined): RunSink {
  const conversation = run.conversationId && `conversation:${run.conversationId}`.slice(0, 256);

  async function handOver(previous: string): Promise<RunRecord> {
    // Only the store knows a conversation's latest run, as another process may have had the last turn.
    await engine.log.saveRun(run.scope, engine.starter.resolve(run.scope, previous));
    return engine.log.bringNews(run.scope, previous, (earlier) => {
      // The same input again is a retry or a regeneration, not a reply.
      const isAnswered = earlier.output !== undefined && earlier.id !== run.id && earlier.input !== run.input;
      return isAnswered && earlier.followUp === undefined
        ? withCheck({ ...earlier, followUp: run.input }, 'follow-up')
        : earlier;
    });
  }

  const previous = previousRunId ?? conversation;
  if (!previous) return sink;
  const handedOver = handOver(previous).catch((error: unknown) => void engine.events.report(error));
  engine.log.track(handedOver);
  engine.scheduler.finishAfterResponse(handedOver);
  return {
    ...sink,
    end(outcome, output) {
      // The alias must still name the earlier run while that is being looked up.
      if (conversation) engine.log.track(handedOver.then(() => sink.alias?.(conversation)));
      return sink.end?.(outcome, output);
    },
  };
}
