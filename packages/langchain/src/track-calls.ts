import { mergeConfigs, type Runnable, type RunnableConfig } from '@langchain/core/runnables';
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import { Call, callIn, callKey, type Wrapper } from './call.ts';
import { contextOf } from './identity.ts';

type Config = RunnableConfig & { context?: unknown };
type Method = (input: unknown, config?: Config, ...rest: unknown[]) => unknown;

/** The call behind each result and stream, which are handed on untouched. */
export const callBehind: WeakMap<object, Call> = new WeakMap();

/** Not enumerable, because a graph copies itself by spreading its fields. */
export function override(target: object, name: string, value: unknown): void {
  Object.defineProperty(target, name, { value, configurable: true, writable: true });
}

/** Gives each call of `target` its own `Call`. It edits `target`, which must therefore be a copy of our own. */
export function trackCalls(target: Runnable, wrapper: Wrapper, defaults: Config = {}): void {
  function enter(config: Config = {}): { call: Call; config: Config } {
    const open = callIn(config);
    // The methods call one another.
    if (open?.wrapper === wrapper && !open.hasStarted) return { call: open, config };

    // What is passed replaces what would be inherited from an enclosing run, so the two are joined here.
    const inherited: Config = AsyncLocalStorageProviderSingleton.getRunnableConfig() ?? {};
    const ace = joinOptions([isFresh(config, inherited) ? {} : inherited, defaults, config]);
    const configurable = {
      ...(config.configurable ?? inherited.configurable),
      ...(ace !== undefined && { ace }),
    };
    const context = contextOf({
      context: config.context ?? defaults.context ?? inherited.context,
      configurable: { ...inherited.configurable, ...defaults.configurable, ...config.configurable, ace },
    });
    const call = new Call(wrapper, context, config.runId);
    const { callbacks } = mergeConfigs(
      { callbacks: config.callbacks ?? inherited.callbacks ?? [] },
      { callbacks: [call] },
    );
    return {
      call,
      config: { ...config, callbacks: callbacks ?? [], configurable: { ...configurable, [callKey]: call } },
    };
  }

  for (const name of ['invoke', 'stream', 'streamEvents'] as const) {
    const method = target[name].bind(target) as Method;
    override(target, name, (input: unknown, options?: Config, ...rest: unknown[]) => {
      const { call, config } = enter(options);
      call.watch(config.signal);
      const remember = (value: unknown): unknown => {
        if (typeof value === 'object' && value !== null) callBehind.set(value, call);
        return value;
      };
      const result = method(input, config, ...rest);
      return result instanceof Promise ? result.then(remember) : remember(result);
    });
  }

  // An enclosing chain streams through this alone. It is also where a reader's `break` shows.
  const iterate = target._streamIterator.bind(target);
  override(target, '_streamIterator', async function* (input: unknown, options?: Config) {
    const { call, config } = enter(options);
    call.watch(config.signal);
    try {
      yield* iterate(input, config);
    } finally {
      call.abort();
    }
  });
}

/** A call that names its thread outside any graph. LangGraph takes the config around it for another request's. */
function isFresh({ configurable }: Config, inherited: Config): boolean {
  return configurable?.thread_id !== undefined && inherited.configurable?.checkpoint_ns === undefined;
}

/** LangChain would replace `ace` as a whole, and a call that sets only its user would lose its tenant. */
function joinOptions(configs: Config[]): unknown {
  const given = configs.map(({ configurable }) => configurable?.ace).filter((options) => options !== undefined);
  // Malformed options stay as they are, to be reported.
  const malformed = given.find((options) => typeof options !== 'object' || Array.isArray(options));
  return malformed ?? (given.length > 0 ? Object.assign({}, ...given) : undefined);
}
