import type { CallRecord } from '../call.ts';
import type { OpenRun } from '../open-run.ts';
import type { Call } from '../types.ts';

/** An enumerable symbol, so that a call that has been wrapped, or comes from another copy of core, still has it. */
const recordKey: unique symbol = Symbol.for('ace.call');
/** A read-only call has no record, but its next step and its sub-agents still need its identity and block. */
const runKey: unique symbol = Symbol.for('ace.call.run');
type Handle = Call & { [recordKey]?: CallRecord | undefined; [runKey]?: OpenRun | undefined };

export const recordOf = (call: Handle | undefined): CallRecord | undefined => call?.[recordKey];
export const runOf = (call: Handle | undefined): OpenRun | undefined => call?.[runKey];

type Field = 'runId' | 'stamp' | 'scope' | 'block' | 'placement' | 'carrier';
type Methods = Omit<Call, Field | 'isWorthCaching'> & Pick<Handle, typeof recordKey>;

export interface Shown extends Partial<Pick<Call, Field>> {
  placement: Call['placement'];
  run?: OpenRun;
  /** Asked at most once, and only by an adapter whose model takes a mark. */
  isWorthCaching?(): boolean;
}

const ignore = (): void => undefined;

/** The methods of a call that is recorded. They report, and do not throw. */
export function recording(record: CallRecord): Methods {
  const safely =
    <Input extends unknown[]>(method: (...input: Input) => void) =>
    (...input: Input): void => {
      try {
        method.apply(record, input);
      } catch (error) {
        record.setup.report(error);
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

/** Those of one that is not. `land` ends it for the layers further in. */
export function notRecording(land: () => void = ignore): Methods {
  return {
    ...{ alias: ignore, setRunId: ignore, reviseEarlier: ignore, setTools: ignore },
    ...{ toolResults: ignore, refuseOutput: ignore },
    ...{ stream: land, stall: land, reply: land, fail: land, end: land },
  };
}

/** The `Call` that `beginCall` gives. */
export function callHandle({ run, isWorthCaching, ...fields }: Shown, methods: Methods): Call {
  let isWorth: boolean | undefined;
  const handle: Handle = {
    ...{ runId: undefined, stamp: undefined, scope: undefined, block: '', carrier: undefined },
    ...fields,
    ...methods,
    ...(run && { [runKey]: run }),
    get isWorthCaching() {
      isWorth ??= isWorthCaching?.() ?? false;
      return isWorth;
    },
  };
  return handle;
}
