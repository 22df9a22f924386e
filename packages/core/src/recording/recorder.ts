import { asName } from '../playbook/scope.ts';
import type { Scope } from '../playbook/types.ts';
import { Prefixes } from '../roles/prefixes.ts';
import { assertKeysWithin, identityKeys, openingKeys } from '../runs/known-keys.ts';
import { type Opening, snapshotOpening } from '../runs/opening.ts';
import { snapshotStep } from '../runs/steps.ts';
import type { Placement, Run, StartRunOptions } from '../runs/types.ts';
import type { BlockUse } from '../stats/block-bill.ts';
import { assertKeys } from '../validate.ts';
import { signatureAlias } from './aliases.ts';
import { answerTools, CallRecord } from './call.ts';
import { type Exchange, exchangeOf, openingOf, stepsOf } from './exchange.ts';
import { type Match, matchRun } from './match-run.ts';
import {
  type Identity,
  nowhere,
  type OpenRun,
  type RunChange,
  type RunSink,
  type Served,
  type Start,
  sentOf,
} from './open-run.ts';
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

export interface RecorderParts {
  name: string;
  placement: Placement;
  runs: OpenRuns;
  identify<Context>(caller: Caller<Context>): Promise<Identity>;
  /** Starts to read the scope's playbook, so that a lookup of the run shares its deadline. */
  serverFor(scope: Scope): Serve;
  /** Without a start, the run has been written before. */
  sinkFor(run: OpenRun, start: Start | undefined): RunSink;
  /** Under `select`, the block differs from run to run. */
  isSelecting?: boolean;
  bill?(use: BlockUse): void;
  report(error: unknown): unknown;
}

/** An enumerable symbol, so that a call that has been wrapped, or comes from another copy of core, still has it. */
const recordKey: unique symbol = Symbol.for('ace.call');
/** A read-only call has no record, but its next step and its sub-agents still need its identity and block. */
const runKey: unique symbol = Symbol.for('ace.call.run');
type Recorded = Call & { [recordKey]?: CallRecord; [runKey]?: OpenRun };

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

const textAheadOf = ({ tools = [], instructions = '' }: Pick<Opening, 'tools' | 'instructions'>): string =>
  `${JSON.stringify(tools)}${instructions}`;

const ignore = (): void => undefined;

/** Turns calls into runs: it says which run a call belongs to, and what block that has. Nothing here rejects. */
export class Recorder {
  readonly #parts: RecorderParts;
  readonly #sideCalls = new SideCalls();
  readonly #prefixes = new Prefixes();

  constructor(parts: RecorderParts) {
    this.#parts = parts;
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
      const { text } = sentOf(served);
      const textBefore = placement === 'system' ? () => textAheadOf(options) : undefined;
      return runHandle(run.id, sentOf(served), sinkFor(run, start), {
        remember: (alias) => runs.remember(run, alias),
        bill: (usage) => {
          run.isBilled = true;
          this.#parts.bill?.({ scope: identity.scope, text, usage, textBefore });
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
    let exchange: Exchange | undefined;
    try {
      const { transcript, layer = 'framework' } = options;
      exchange = exchangeOf(typeof transcript === 'function' ? transcript() : transcript);
      assertKeys(options, beginCallKeys, 'The call of beginCall');
      const { enabled, scope }: CallOptions = Object(options.options);
      if (isInFlight(exchange.transcript, layer, scope)) return this.#unrecorded({});
      const isOff = enabled === false;
      return isOff
        ? this.#unrecorded({}, takeOff(exchange.transcript, layer, ''))
        : await this.#begin(options, exchange);
    } catch (error) {
      this.#parts.report(error);
      // The app still gets an id, so that its feedback route does not fail too.
      const stamp = { runId: crypto.randomUUID(), step: 0 };
      return this.#unrecorded(
        { runId: stamp.runId, stamp },
        exchange && takeOff(exchange.transcript, options.layer ?? 'framework', ''),
      );
    }
  }

  async #begin<Context>(options: BeginCallOptions<Context>, exchange: Exchange): Promise<Call> {
    const { runs, identify, serverFor, report } = this.#parts;
    const [previous, parentRun] = [options.previous, options.parent].map(
      (call) => (call as Recorded | undefined)?.[runKey],
    );
    const parent = (options.parent as Recorded | undefined)?.[recordKey];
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
    const shown = {
      scope: identity.scope,
      block: isPlaced ? '' : text,
      placement,
      carrier: exchange.carrier,
      isWorthCaching: this.#isWorthCaching(served, exchange, !('resumed' in match)),
      [runKey]: run,
    };
    const land = takeOff(exchange.transcript, options.layer ?? 'framework', text, identity.scope);
    if (options.isReadOnly) return this.#unrecorded(shown, land);
    const record = this.#record(run, match, {
      options,
      exchange,
      served,
      previous: (options.previous as Recorded | undefined)?.[recordKey],
      parent,
      aliases,
      givenId: asName(givenId),
      land,
    });
    if (!('resumed' in match) && !parentRun) {
      const earlier = exchange.earlier.map(({ text }) => text).reverse();
      this.#sideCalls.note({
        run: record.setup.relative,
        input: exchange.input,
        earlier,
        write: (patch) => record.patch(patch),
      });
    }
    return { ...shown, runId: run.id, stamp: { runId: run.id, step: record.setup.step }, ...this.#methodsOf(record) };
  }

  /** A block that follows the user's message, or was chosen for it, ends a prefix that no other run has. */
  #isWorthCaching({ block }: Served, { instructions, transcript }: Exchange, isNewRun: boolean): boolean {
    if (block.text === '' || block.placement === 'user' || this.#parts.isSelecting) return false;
    return this.#prefixes.isWorthCaching(block.id + textAheadOf({ instructions, tools: transcript.tools }), isNewRun);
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
    const { text, placement } = sentOf(call.served);
    const { instructions, transcript } = exchange;
    const textBefore =
      placement === 'system' ? () => textAheadOf({ instructions, tools: transcript.tools }) : undefined;
    return new CallRecord({
      bill: (usage) => this.#parts.bill?.({ scope, text, usage, textBefore }),
      ...{ run, relative: run.relative, sink, exchange, step, parent, land, report },
      start,
      opening: isFirst ? change : undefined,
      isAwaited: givenId !== undefined || options.newId !== undefined,
      signal: options.signal,
      remember: (alias) => runs.remember(run, alias),
      named: (alias) => runs.named(scope, alias),
    });
  }

  #methodsOf(record: CallRecord): Methods & Pick<Recorded, typeof recordKey> {
    const safely =
      <Input extends unknown[]>(method: (...input: Input) => void) =>
      (...input: Input): void => {
        try {
          method.apply(record, input);
        } catch (error) {
          this.#parts.report(error);
        }
      };
    const { alias, stream, stall, reply, toolResults, refuseOutput, fail, end } = record;
    return {
      ...{ alias: safely(alias), stream: safely(stream), stall: safely(stall), reply: safely(reply) },
      ...{ toolResults: safely(toolResults), refuseOutput: safely(refuseOutput), fail: safely(fail), end: safely(end) },
      setTools: safely(record.setTools),
      setRunId: safely(record.setRunId),
      reviseEarlier: safely(record.reviseEarlier),
      [recordKey]: record,
    };
  }

  #unrecorded(fields: Partial<Call>, land: () => void = ignore): Call {
    return {
      ...{
        runId: undefined,
        stamp: undefined,
        scope: undefined,
        block: '',
        placement: this.#parts.placement,
        carrier: undefined,
        isWorthCaching: false,
      },
      ...{
        alias: ignore,
        setRunId: ignore,
        reviseEarlier: ignore,
        setTools: ignore,
        toolResults: ignore,
        refuseOutput: ignore,
        stream: land,
        stall: land,
        reply: land,
        fail: land,
        end: land,
      },
      ...fields,
    };
  }
}

type Methods = Omit<Call, 'runId' | 'stamp' | 'scope' | 'block' | 'placement' | 'carrier' | 'isWorthCaching'>;

interface Beginning {
  options: Pick<BeginCallOptions, 'newId' | 'signal'>;
  exchange: Exchange;
  served: Served;
  previous: CallRecord | undefined;
  parent: CallRecord | undefined;
  aliases: string[];
  givenId: string | undefined;
  land(): void;
}

function newsOfStep(run: OpenRun, exchange: Exchange, previous: CallRecord | undefined): RunChange & { step: number } {
  const { steps, step } = run.progress.advance(exchange, run.id);
  // A parallel branch begins before the call ahead of it has its reply.
  const free = previous && !previous.isOver ? previous.setup.step + 1 : 0;
  return { ...answerTools(run.relative, steps), step: Math.max(step, free) };
}

/** Of the replies that a new run finds in its first request, only the latest results can be news. */
function newsOfRun(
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

function startOf(
  match: Match,
  { exchange, served, parent, givenId }: Beginning,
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
