import { asName } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import { assertKeysWithin, identityKeys, openingKeys } from '../runs/known-keys.ts';
import { type Opening, snapshotOpening } from '../runs/opening.ts';
import type { Placement, Run, StartRunOptions } from '../runs/types.ts';
import { assertKeys } from '../validate.ts';
import { signatureAlias } from './aliases.ts';
import { CallRecord } from './call.ts';
import { BlockCost, type CostParts } from './calls/block-cost.ts';
import { callHandle, notRecording, recording, recordOf, runOf } from './calls/call-handle.ts';
import { newsOfRun, newsOfStep, type Opener, startOf } from './calls/news.ts';
import { type Exchange, exchangeOf } from './exchange.ts';
import { type Match, matchRun } from './match-run.ts';
import { type Identity, nowhere, type OpenRun, type RunSink, type Served, type Start, sentOf } from './open-run.ts';
import type { OpenRuns } from './open-runs.ts';
import { isInFlight, takeOff } from './process/layers.ts';
import { thisProcess } from './process/shared.ts';
import { runHandle } from './run-handle.ts';
import { SideCalls } from './side-calls.ts';
import type { BeginCallOptions, Call, CallOptions } from './types.ts';

export type Caller<Context> = Pick<BeginCallOptions<Context>, 'identity' | 'context' | 'options' | 'defaults'> & {
  parent?: Identity | undefined;
};

/** Gives a run its block. `pin` is the run whose block it must repeat, or null if that is lost. */
export type Serve = (run: OpenRun, input: string, pin: OpenRun | null | undefined) => Promise<Served>;

export interface RecorderParts extends CostParts {
  name: string;
  placement: Placement;
  runs: OpenRuns;
  identify<Context>(caller: Caller<Context>): Promise<Identity>;
  /** Starts to read the scope's playbook, so that a lookup of the run shares its deadline. */
  serverFor(scope: Scope): Serve;
  /** Without a start, the run has been written before. */
  sinkFor(run: OpenRun, start: Start | undefined): RunSink;
  report(error: unknown): unknown;
}

const beginCallKeys = [
  'transcript',
  'identity',
  'context',
  'options',
  'defaults',
  'signal',
  'layer',
  'previous',
  'parent',
  'resumes',
  'newId',
  'isReadOnly',
] as const;

const aheadIn = ({ instructions, transcript }: Exchange): Pick<Opening, 'tools' | 'instructions'> => ({
  instructions,
  tools: transcript.tools,
});

const ignore = (): void => undefined;

/** Turns calls into runs: it says which run a call belongs to, and what block that has. Nothing here rejects. */
export class Recorder {
  readonly #parts: RecorderParts;
  readonly #sideCalls = new SideCalls();
  readonly #cost: BlockCost;

  constructor(parts: RecorderParts) {
    this.#parts = parts;
    this.#cost = new BlockCost(parts);
  }

  async startRun<Context>(options: StartRunOptions<Context>): Promise<Run> {
    const { runs, identify, serverFor, sinkFor, placement, report } = this.#parts;
    try {
      assertKeys(options, [...openingKeys, ...identityKeys, 'id', 'newId', 'context'], 'The call of startRun');
      assertKeysWithin(options);
      const { scope, userId, conversationId, context } = options;
      const identity = await identify({ identity: { scope, userId, conversationId }, context: context as Context });
      const serve = serverFor(identity.scope);
      const givenId = options.id ?? options.newId;
      const resumed = await runs.find(identity.scope, givenId, { mayBeStored: options.id !== undefined });
      const run = resumed ?? runs.add(asName(givenId) ?? crypto.randomUUID(), identity);
      const served = await serve(run, options.input, undefined);
      const previousRunId = resumed ? null : undefined;
      const start = run.isWritten
        ? undefined
        : { ...served, opening: snapshotOpening(options), previousRunId, isNew: !resumed };
      const bill = this.#cost.billFor(identity.scope, served, options);
      return runHandle(run.id, sentOf(served), sinkFor(run, start), {
        remember: (alias) => runs.remember(run, alias),
        bill: (usage) => {
          run.isBilled = true;
          bill(usage);
        },
        isBilled: () => !!run.isBilled,
        report,
      });
    } catch (error) {
      report(error);
      return runHandle(crypto.randomUUID(), { text: '', placement }, nowhere, {
        remember: ignore,
        bill: ignore,
        isBilled: () => true,
        report,
      });
    }
  }

  async beginCall<Context>(options: BeginCallOptions<Context>): Promise<Call> {
    const { placement } = this.#parts;
    let exchange: Exchange | undefined;
    try {
      const { transcript, layer = 'framework' } = options;
      exchange = exchangeOf(typeof transcript === 'function' ? transcript() : transcript);
      assertKeys(options, beginCallKeys, 'The call of beginCall');
      const { enabled, scope }: CallOptions = Object(options.options);
      if (isInFlight(exchange.transcript, layer, scope)) return callHandle({ placement }, notRecording());
      const isOff = enabled === false;
      return isOff
        ? callHandle({ placement }, notRecording(takeOff(exchange.transcript, layer, '')))
        : await this.#begin(options, exchange);
    } catch (error) {
      this.#parts.report(error);
      // The app still gets an id, so that its feedback route does not fail too.
      const stamp = { runId: crypto.randomUUID(), step: 0 };
      const land = exchange && takeOff(exchange.transcript, options.layer ?? 'framework', '');
      return callHandle({ runId: stamp.runId, stamp, placement }, notRecording(land));
    }
  }

  async #begin<Context>(options: BeginCallOptions<Context>, exchange: Exchange): Promise<Call> {
    const { runs, identify, serverFor, report } = this.#parts;
    const [previous, parentRun, parent] = [runOf(options.previous), runOf(options.parent), recordOf(options.parent)];
    const { held } = exchange.transcript;
    const defaults = {
      ...options.defaults,
      conversationId: options.defaults?.conversationId ?? asName(held?.conversationId),
    };
    // The identity is worked out once: by a later step, a tool or another request may have changed the host's context.
    const identity = previous?.identity ?? (await identify({ ...options, defaults, parent: parentRun?.identity }));
    const serve = serverFor(identity.scope);
    const givenId = options.isReadOnly ? undefined : (Object(options.options) as CallOptions).runId;
    const pinTo = held?.keepsBlock
      ? asName(held.previousReplyId)
      : exchange.signature && signatureAlias(exchange.signature);
    const [choose, pin] = await Promise.all([
      previous
        ? () => ({ resumed: previous })
        : matchRun(runs, {
            identity,
            exchange,
            givenId,
            newId: options.newId,
            resumes: options.resumes,
            parentId: parent?.setup.run.id,
            isDefaultUser: identity.userId === defaults.userId,
          }),
      previous ? undefined : runs.find(identity.scope, pinTo, { isVital: true }),
    ]);

    const match: Match = choose();
    const run = 'resumed' in match ? match.resumed : runs.add(match.id, identity);
    const mistake = 'resumed' in match ? undefined : match.mistake;
    if (mistake) report(mistake);
    const names = [asName(givenId), mistake ? undefined : asName(options.newId)];
    const aliases = names.flatMap((name) =>
      name === undefined || runs.named(identity.scope, name) === run ? [] : name,
    );
    for (const alias of aliases) runs.remember(run, alias);
    run.progress.isBusy = !options.isReadOnly;
    run.progress.noteInput(exchange.input);

    const served = await serve(run, exchange.input, pin);
    const { text, placement } = sentOf(served);
    // Another process may have put it there. Wherever the user could have typed it, it is in its place all the same.
    const isPlaced = placement === 'user' && exchange.input.endsWith(text);
    const isNewRun = !('resumed' in match);
    const shown = {
      ...{ run, scope: identity.scope, block: isPlaced ? '' : text, placement, carrier: exchange.carrier },
      isWorthCaching: () => this.#cost.isWorthCaching(served, aheadIn(exchange), isNewRun),
    };
    const land = takeOff(exchange.transcript, options.layer ?? 'framework', text, identity.scope);
    if (options.isReadOnly) return callHandle(shown, notRecording(land));
    const record = this.#record(run, match, {
      options,
      exchange,
      served,
      previous: recordOf(options.previous),
      parent,
      aliases,
      givenId: asName(givenId),
      land,
    });
    if (isNewRun && !parentRun) this.#sideCalls.note(record);
    const stamp = { runId: run.id, step: record.setup.step };
    return callHandle({ ...shown, runId: run.id, stamp }, recording(record));
  }

  #record(run: OpenRun, match: Match, call: Beginning): CallRecord {
    const { name, runs, sinkFor, report } = this.#parts;
    const { options, exchange, parent, aliases, givenId, land } = call;
    const { step, ...news } =
      'resumed' in match ? newsOfStep(run, exchange, call.previous) : newsOfRun(exchange, match);
    const isFirst = !run.isWritten;
    const start = isFirst ? startOf(match, call, (alias) => runs.named(run.identity.scope, alias)?.id) : undefined;
    const sink = sinkFor(run, start);
    const change = { ...news, aliases };
    if (!isFirst && (aliases.length > 0 || news.steps?.length || news.patch)) sink.write(change);

    const { scope, ...caller } = run.identity;
    const toolNames = (exchange.transcript.tools ?? []).map((tool) => tool.name).join();
    run.relative = {
      ...caller,
      address: { name, scope, runId: run.id },
      agent: { instructions: exchange.instructions ?? '', toolNames },
      toolInputs: [],
      order: ++thisProcess().calls,
      since: Date.now(),
    };
    run.hasParent ||= parent !== undefined;
    return new CallRecord({
      bill: this.#cost.billFor(scope, call.served, aheadIn(exchange)),
      ...{ run, relative: run.relative, sink, exchange, step, parent, land, report },
      start,
      opening: isFirst ? change : undefined,
      isAwaited: givenId !== undefined || options.newId !== undefined,
      signal: options.signal,
      remember: (alias) => runs.remember(run, alias),
      named: (alias) => runs.named(scope, alias),
    });
  }
}

interface Beginning extends Opener {
  options: Pick<BeginCallOptions, 'newId' | 'signal'>;
  previous: CallRecord | undefined;
  aliases: string[];
  land(): void;
}
