import { asName } from '../../playbook/scope.ts';
import { snapshotOpening } from '../../runs/opening.ts';
import { snapshotStep } from '../../runs/steps.ts';
import { answerTools, type CallRecord } from '../call.ts';
import { type Exchange, openingOf, stepsOf } from '../exchange.ts';
import type { Match } from '../match-run.ts';
import type { OpenRun, RunChange, Served, Start } from '../open-run.ts';

/** What a run's start is made from. */
export interface Opener {
  exchange: Exchange;
  served: Served;
  parent: CallRecord | undefined;
  givenId: string | undefined;
}

export function newsOfStep(
  run: OpenRun,
  exchange: Exchange,
  previous: CallRecord | undefined,
): RunChange & { step: number } {
  const { steps, step } = run.progress.advance(exchange, run.id);
  // A parallel branch begins before the call ahead of it has its reply.
  const free = previous && !previous.isOver ? previous.setup.step + 1 : 0;
  return { ...answerTools(run.relative, steps), step: Math.max(step, free) };
}

/** Of the replies that a new run finds in its first request, only the latest results can be news. */
export function newsOfRun(
  { rounds }: Exchange,
  { replaced, isHandedOver }: Exclude<Match, { resumed: OpenRun }>,
): RunChange & { step: number } {
  const latest = rounds.at(-1);
  if (!latest || isHandedOver || rounds.every(({ calls, results }) => calls.length + results.length === 0))
    return { step: 0 };
  const last = Math.max(rounds.length - 1, latest.stamp?.step ?? 0);
  const made = replaced?.progress.callsAt(replaced.progress.stepOf(latest, replaced.id) ?? -1) ?? [];
  const steps = rounds.map((round, index) => {
    const calls = round === latest && round.calls.length === 0 ? made : round.calls;
    return stepsOf({ ...round, calls }, last - (rounds.length - 1 - index)).map(snapshotStep);
  });
  const news = replaced ? [] : (steps.at(-1) ?? []).filter(({ type }) => type === 'tool');
  return { copied: steps.flat().filter((step) => !news.includes(step)), steps: news, step: last + 1 };
}

export function startOf(
  match: Match,
  { exchange, served, parent, givenId }: Opener,
  idOf: (alias: string) => string | undefined,
): Start {
  const { replaced, isHandedOver = false } = 'resumed' in match ? {} : match;
  const { earlier, rounds, transcript } = exchange;
  const replyId = asName(transcript.held?.previousReplyId);
  const isReply = !('resumed' in match) && !replaced && !parent && rounds.length === 0;
  const before = earlier.findLast((said) => said.role === 'assistant' && said.stamp);
  return {
    ...served,
    opening: snapshotOpening(openingOf(exchange, isHandedOver)),
    previousRunId: isReply ? (asName(before?.role === 'assistant' ? before.stamp?.runId : undefined) ?? replyId) : null,
    // Looked up now, since a server that repeats its ids may give this run the same alias.
    heldAfter: replyId === undefined ? undefined : { replyId, runId: idOf(replyId) },
    givenId,
    parent: parent?.setup.relative.address,
    replaces: replaced?.id,
    isNew: true,
  };
}
