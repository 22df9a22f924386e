import { messageOf } from '../errors.ts';
import type { Usage } from '../model.ts';
import { asName } from '../playbook/scope.ts';
import { snapshotOpening } from '../runs/opening.ts';
import { misfitOf } from '../runs/output-schema.ts';
import type { RunPatch } from '../runs/record.ts';
import { snapshotStep } from '../runs/steps.ts';
import { snapshotText } from '../runs/text.ts';
import type { Outcome, Step, ToolDefinition } from '../runs/types.ts';
import { replyAliases, signatureAlias } from './aliases.ts';
import { type Exchange, modelStep, type Round, stepsOf, toolSteps } from './exchange.ts';
import { endingOf, type OpenRun, type RunChange, type RunSink, type Start } from './open-run.ts';
import { offerAsChild, possibleOwnersOf, startWaiting, stopWaiting, withCallees, withChild } from './process/family.ts';
import type { Relative } from './process/shared.ts';
import { unanswered } from './tool-results.ts';
import type { Reply, ToolCall, ToolResult } from './types.ts';

export interface CallSetup {
  run: OpenRun;
  relative: Relative;
  sink: RunSink;
  exchange: Exchange;
  /** The number of the reply that it asks for. */
  step: number;
  /** What waits for the first news of a new run, since each retry of a failed request would otherwise leave a run. */
  opening: RunChange | undefined;
  /** What the run is stored with, if this call is its first. */
  start: Start | undefined;
  /** The app holds the run's id, so the run is stored even if its first request fails. */
  isAwaited: boolean;
  parent: CallRecord | undefined;
  signal: AbortSignal | null | undefined;
  remember(alias: string): void;
  /** The run of this process that has the name. */
  named(name: string): OpenRun | undefined;
  /** Called once, when the model has answered. */
  bill(usage: Usage | undefined): void;
  /** Ends the call for the layers further in. */
  land(): void;
  report(error: unknown): unknown;
}

function outcomeOf({ calls = [], results = [], finish = 'stop' }: Reply): Outcome {
  if (finish === 'stop') return unanswered(calls, results).length > 0 ? 'waiting' : 'completed';
  if (finish === 'unfinished') return 'failed';
  return finish === 'paused' ? 'waiting' : finish;
}

/** One patch that does each of these in order, if there are any. */
function inTurn(patches: (RunPatch | undefined)[]): RunPatch | undefined {
  const given = patches.filter((patch) => !!patch);
  return given.length > 0 ? (run) => given.reduce((next, patch) => patch(next), run) : undefined;
}

/** The change for the results of a run's tools, and for the sub-agents that those ran. */
export function answerTools(waiting: Relative | undefined, results: Step[]): RunChange {
  const steps = results.map(snapshotStep);
  const children = (waiting ? stopWaiting(waiting, steps) : []).map(withChild);
  return { steps, patch: inTurn([...children, waiting?.mayHaveCalled && withCallees(waiting.mayHaveCalled)]) };
}

/** Records one call into its run. `Call` has the contract of each method. */
export class CallRecord {
  readonly setup: CallSetup;
  #opening: RunChange | undefined;
  #soFar: (() => Reply | undefined) | undefined;
  #calls: ToolCall[] = [];
  #results: ToolResult[] = [];
  #isOver = false;
  #isChecked = false;
  #isOffered = false;
  #isBilled = false;

  constructor(setup: CallSetup) {
    this.setup = setup;
    this.#opening = setup.opening;
    // When a stream has stalled, nothing else tells of the abort.
    setup.signal?.addEventListener('abort', this.#onAbort);
  }

  get isOver(): boolean {
    return this.#isOver;
  }

  alias(name: string): void {
    this.setup.remember(name);
    if (this.#opening) this.#opening.aliases = [...(this.#opening.aliases ?? []), name];
    else this.#write({ aliases: [name] });
  }

  /** For news that must not bring a run into being, as that of a failed request would. */
  patch(patch: RunPatch): void {
    if (this.#opening) this.#opening.patch = inTurn([this.#opening.patch, patch]);
    else this.setup.sink.write({ patch });
  }

  setRunId(name: string): void {
    const { run, exchange, named } = this.setup;
    const before = named(name);
    if (before === run) return;
    const isOurs = before !== undefined && before.identity.userId === run.identity.userId;
    const replaces = isOurs && !before.progress.isFollowedBy(exchange, before.id) ? before.id : undefined;
    this.setup.remember(name);
    this.#write({
      aliases: [name],
      patch: (stored) => ({ ...stored, givenId: stored.givenId ?? name, replaces: stored.replaces ?? replaces }),
    });
  }

  setTools(tools: ToolDefinition[]): void {
    const { start } = this.setup;
    // A sink reads the start when it first writes.
    if (start) start.opening = { ...start.opening, tools: snapshotOpening({ input: '', tools }).tools };
  }

  stream(soFar: () => Reply | undefined): void {
    if (this.#isOver || this.#soFar) return;
    this.#soFar = soFar;
    this.setup.land();
    // The id is about to reach the app, and a stream whose reader leaves may never end.
    this.#write({ steps: [modelStep(this.setup.step, { text: '', calls: [] })] });
  }

  stall(): void {
    if (this.#isOver) return;
    const { run, step, sink } = this.setup;
    try {
      const reply = this.#soFar?.();
      run.progress.isBusy = false;
      if (!reply) return;
      run.progress.noteReply(step, [], reply.text, false);
      this.#write({ steps: this.#stepsOf(reply) });
    } finally {
      sink.release();
    }
  }

  reply(reply: Reply): void {
    const { run, step, exchange } = this.setup;
    const { id, text, calls = [], signatures = [] } = reply;
    const outcome = outcomeOf(reply);
    // A revision may come after the run has gone on.
    const isLatest = run.progress.nextStep <= step + 1 && !(this.#isOver && run.progress.isBusy);
    this.#close();
    if (!this.#isBilled) this.setup.bill(reply.usage);
    this.#isBilled = true;
    this.#calls = calls;
    // A reply that broke will be asked for again, and the retry takes its place.
    const counts = outcome !== 'failed' && (outcome !== 'aborted' || text !== '');
    const next = outcome === 'failed' || outcome === 'aborted' ? [] : replyAliases(run.identity, exchange, reply);
    if (counts) run.progress.noteReply(step, calls, text, next.length > 0);
    const aliases = [...next, ...signatures.map(signatureAlias), asName(id) ?? []].flat();
    for (const alias of aliases) this.setup.remember(alias);

    const ending = endingOf(outcome, text || undefined);
    this.#write({
      steps: this.#stepsOf(reply),
      aliases,
      ending: isLatest ? ending : undefined,
      refusal: this.#checkOf(reply, outcome),
      isRevision: !isLatest,
    });
    // A parallel branch that answers late has no ending to do this.
    if (!isLatest) this.setup.sink.release();
    if (outcome === 'waiting' && isLatest) this.#startWaiting();
    else if (counts && text) this.#offer(text);
  }

  reviseEarlier(replies: Pick<Reply, 'text' | 'calls' | 'results'>[]): void {
    const { run, sink } = this.setup;
    let { step } = this.setup;
    const steps = replies.toReversed().map(({ text, calls = [], results = [] }) => {
      const round: Round = { role: 'assistant', text, calls, results, stamp: undefined };
      const known = run.progress.stepOf(round, run.id);
      step = known ?? step - 1;
      // The list may reach back into the answer of another run.
      const isOwn = known !== undefined || (step >= 0 && calls.length === 0);
      return isOwn && run.progress.callsAt(step).length === calls.length ? stepsOf(round, step) : [];
    });
    const revised = steps.reverse().flat().map(snapshotStep);
    if (revised.length > 0) sink.write({ steps: revised, isRevision: true });
  }

  toolResults(results: ToolResult[]): void {
    // Results may come one at a time, and a call's position is found among all of them.
    const isUnique = (result: ToolResult): boolean => this.#calls.filter(({ id }) => id === result.callId).length <= 1;
    const earlier = this.#results.filter(
      (known) => isUnique(known) && !results.some(({ callId }) => callId === known.callId),
    );
    this.#results = [...earlier, ...results];
    const { step, relative, sink } = this.setup;
    const change = answerTools(relative, toolSteps(step, this.#calls, this.#results));
    if (unanswered(this.#calls, this.#results).length > 0) this.#startWaiting();
    sink.write({ ...change, isRevision: true });
  }

  refuseOutput(reason: unknown): void {
    const text = snapshotText(messageOf(reason));
    this.#write({ refusal: () => text });
  }

  fail(error?: unknown): void {
    if (this.#isOver) return;
    const { signal, isAwaited, sink } = this.setup;
    const outcome = signal?.aborted || Object(error).name === 'AbortError' ? 'aborted' : 'failed';
    let reply: Reply | undefined;
    try {
      reply = this.#soFar?.();
    } catch (cause) {
      this.setup.report(cause);
    }
    // A client may cancel a stream that has said all that it has to say.
    if (reply) {
      this.reply(reply.finish === 'unfinished' ? { ...reply, finish: outcome } : reply);
      return;
    }
    this.#close();
    if (this.#opening && !isAwaited) sink.release();
    else this.#write({ ending: { outcome, output: undefined } });
  }

  end({ outcome, output }: { outcome: Outcome; output?: unknown }): void {
    this.#close();
    const ending = endingOf(outcome, output === '' ? undefined : output);
    if (outcome !== 'waiting') stopWaiting(this.setup.relative, []);
    this.#write({ ending });
    if (ending.output && (outcome === 'completed' || outcome === 'cut-off')) this.#offer(ending.output);
  }

  readonly #onAbort = (): void => {
    try {
      this.fail();
    } catch (error) {
      this.setup.report(error);
    }
  };

  #close(): void {
    if (this.#isOver) return;
    this.#isOver = true;
    const { run, signal, land } = this.setup;
    run.progress.isBusy = false;
    signal?.removeEventListener('abort', this.#onAbort);
    land();
  }

  #stepsOf({ text, calls = [], results = [], usage }: Reply): Step[] {
    const { step, exchange } = this.setup;
    // After a pause, the provider may answer a call of its reply before.
    const owed = results.length > 0 ? (exchange.rounds.at(-1)?.calls ?? []) : [];
    return [{ ...modelStep(step, { text, calls }), usage }, ...toolSteps(step, [...calls, ...owed], results)];
  }

  /** Only the model's own text is checked: a revised one may have been redacted. */
  #checkOf({ text }: Reply, outcome: Outcome): RunChange['refusal'] {
    const { outputSchema } = this.setup.exchange.transcript;
    if (!outputSchema || outcome !== 'completed' || text === '' || this.#isChecked) return undefined;
    this.#isChecked = true;
    return () => misfitOf(text, outputSchema);
  }

  #offer(output: string): void {
    const { run, relative, exchange, sink } = this.setup;
    if (this.#isOffered || run.hasParent) return;
    this.#isOffered = true;
    offerAsChild(relative, exchange.input, output, (patch) => sink.write({ patch }));
  }

  #startWaiting(): void {
    startWaiting(
      this.setup.relative,
      this.#calls.map(({ input }) => input),
    );
  }

  #write({ steps, ...change }: RunChange): void {
    const { sink, relative, parent } = this.setup;
    if (this.#opening) {
      const patch = inTurn([this.#opening.patch, parent ? undefined : possibleOwnersOf(relative)]);
      sink.write({ ...this.#opening, patch });
      parent?.setup.sink.write({ patch: withChild(relative.address) });
      this.#opening = undefined;
    }
    sink.write({ ...change, steps: steps?.map(snapshotStep) });
  }
}
