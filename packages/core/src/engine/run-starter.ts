import QuickLRU from 'quick-lru';
import { AceError } from '../errors.ts';
import { nameSchema } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import { type RunPatch, type RunStart, withAlias, withEnd, withStart, withStep } from '../runs/record.ts';
import { toText, trimOpening } from '../runs/trim.ts';
import type { Block, Run, RunRecord, StartRunOptions } from '../runs/types.ts';
import { withTimeout } from '../timers.ts';
import { validate } from '../validate.ts';
import type { Engine } from './engine.ts';
import { withFollowUp } from './follow-up.ts';
import { identify } from './identify.ts';
import type { Settings } from './options.ts';
import { type RunSink, runHandle } from './run-handle.ts';
import { runKey } from './run-log.ts';
import { storeFailure } from './store-access.ts';

interface KnownRun {
  id: string;
  block: Block;
}

const maxKnownRuns = 1000;

export const parseRunId = (id: unknown): string => validate(nameSchema, id, 'The run id');

export const checkFor = ({ metric, judge }: Settings): 'metric' | 'judge' | undefined =>
  metric ? 'metric' : judge && 'judge';

/** The request path: gives each run its block within the deadline, and hands its progress to the run log. */
export class RunStarter {
  readonly #engine: Engine;
  /** By id and by alias, so that the steps of a tool loop need no query. */
  readonly #known = new QuickLRU<string, KnownRun>({ maxSize: maxKnownRuns });
  readonly #scopedIds = new QuickLRU<string, true>({ maxSize: maxKnownRuns });

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** The id behind an alias that may not have reached the store yet. */
  resolve(scope: Scope, idOrAlias: string): string {
    return this.#known.get(runKey(scope, idOrAlias))?.id ?? idOrAlias;
  }

  isScoped(id: string): boolean {
    return this.#scopedIds.has(id);
  }

  async start<Context>(options: StartRunOptions<Context>): Promise<Run> {
    const { settings, events } = this.#engine;
    try {
      return await this.#start(options);
    } catch (error) {
      events.report(error);
      return runHandle(crypto.randomUUID(), { text: '', placement: settings.placement }, {}, () => undefined);
    }
  }

  async #start<Context>(options: StartRunOptions<Context>): Promise<Run> {
    const { settings, cache, retrieval, events } = this.#engine;
    const { scope, ...identity } = await identify(options, settings.deadlineMs);
    const deadline = Date.now() + settings.deadlineMs;
    const input = toText(options.input);
    const [chain, resumed, pinned] = await Promise.all([
      cache.recent(scope),
      this.#lookUp(scope, options.id),
      this.#lookUp(scope, options.pinTo),
    ]);
    const block =
      (resumed ?? pinned)?.block ??
      (pinned === null ? await this.#blockForLostPin() : undefined) ??
      (await retrieval.blockFor(chain, input, deadline - Date.now()));
    const run = { id: resumed?.id ?? nameSchema.safeParse(options.id).data ?? crypto.randomUUID(), block };
    this.#known.set(runKey(scope, run.id), run);
    if (scope.length > 0) this.#scopedIds.set(run.id, true);

    const remember = (name: string): string => {
      this.#known.set(runKey(scope, validate(nameSchema, name, 'The alias')), run);
      return name;
    };
    const report = (error: unknown): unknown => events.report(error);
    if (!this.#engine.isWritable) return runHandle(run.id, block, { alias: remember }, report);

    const start = { ...trimOpening({ ...options, input }), block, ...identity };
    const sink = this.#sink(scope, run.id, start, remember);
    const followsUp = settings.followUps && !resumed;
    return runHandle(
      run.id,
      block,
      followsUp ? withFollowUp(this.#engine, sink, { ...start, scope, id: run.id }, options.previousRunId) : sink,
      report,
    );
  }

  /** A conversation that a store has no record of most likely began without ACE, and so with no block. */
  async #blockForLostPin(): Promise<Block | undefined> {
    const { settings, retrieval, events, isWritable } = this.#engine;
    if (!settings.store || !isWritable) return undefined;
    const message = 'A conversation must keep its block, but began without ACE or has expired. It goes on without one.';
    events.report(new AceError('not-found', message));
    return retrieval.blockOf([]);
  }

  /** Null when the store has no such run, and undefined when it was not asked or did not answer. */
  async #lookUp(scope: Scope, idOrAlias: string | undefined): Promise<KnownRun | null | undefined> {
    if (idOrAlias === undefined) return undefined;
    const { log, settings, events } = this.#engine;
    try {
      const known = this.#known.get(runKey(scope, parseRunId(idOrAlias)));
      if (known) return known;
      const run = await withTimeout(() => log.read(scope, idOrAlias), settings.deadlineMs);
      return run?.block ? { id: run.id, block: run.block } : null;
    } catch (error) {
      events.report(storeFailure(error));
      return undefined;
    }
  }

  #sink(scope: Scope, id: string, start: RunStart, remember: (name: string) => string): RunSink {
    const { log, settings, scheduler } = this.#engine;
    const write = (patch: RunPatch): Promise<RunRecord | undefined> =>
      log.buffer(scope, id, (run) => patch(withStart(run, start)));
    const finished = Promise.withResolvers<RunRecord | undefined>();
    scheduler.finishAfterResponse(finished.promise);
    return {
      step: (step) => void write((run) => withStep(run, step)),
      alias(name) {
        remember(name);
        void write((run) => withAlias(run, name));
      },
      async end(outcome, output) {
        const saved = write((run) => withEnd(run, outcome, output, checkFor(settings)));
        finished.resolve(saved);
        await withTimeout(() => saved, settings.deadlineMs).catch(() => undefined);
      },
      discard: () => finished.resolve(undefined),
    };
  }
}
