import { mergeConfigs, type Runnable, type RunnableConfig } from '@langchain/core/runnables';
import { AsyncLocalStorageProviderSingleton } from '@langchain/core/singletons';
import { Invocation, isMalformed } from './invocation.ts';
import { handlerIn, handlerKey, InvocationHandler } from './invocation-handler.ts';
import type { Adapter } from './types.ts';

type Config = RunnableConfig & { context?: unknown };
type Method = (input: unknown, config?: Config, ...rest: unknown[]) => unknown;

/** The hidden member of a result or a stream that has its handler, for `runIdOf` in any copy of this package. */
export const handlerBehind: unique symbol = Symbol.for('ace.langchain.handler');

/** Not enumerable, because a graph copies itself by spreading its fields. */
export function override(target: object, name: PropertyKey, value: unknown): void {
  Reflect.defineProperty(target, name, { value, configurable: true, writable: true });
}

/** Gives each invocation of `target` its own handler. It edits `target`, which must therefore be a copy of our own. */
export function trackInvocations(target: Runnable, adapter: Adapter, defaults: Config = {}): void {
  function enter(config: Config = {}): { handler: InvocationHandler; config: Config } {
    const open = handlerIn(config);
    // The methods call one another.
    if (open?.invocation.adapter === adapter && !open.topRunId) return { handler: open, config };

    // What is passed replaces what would be inherited from an enclosing run, so the two are joined here.
    const inherited: Config = AsyncLocalStorageProviderSingleton.getRunnableConfig() ?? {};
    const ace = joinOptions([isFresh(config, inherited) ? {} : inherited, defaults, config]);
    const joined = {
      context: config.context ?? defaults.context ?? inherited.context,
      configurable: { ...inherited.configurable, ...defaults.configurable, ...config.configurable, ace },
    };
    const ids = { runId: config.runId, newId: crypto.randomUUID() };
    const handler = new InvocationHandler(new Invocation(adapter, handlerIn(joined)?.invocation, ids), joined);
    const own = { ...(ace !== undefined && { ace }), [handlerKey]: handler };
    const configurable = { ...(config.configurable ?? inherited.configurable), ...own };
    const others = config.callbacks ?? inherited.callbacks ?? [];
    const { callbacks = [] } = mergeConfigs({ callbacks: others }, { callbacks: [handler] });
    return { handler, config: { ...config, callbacks, configurable } };
  }

  for (const name of ['invoke', 'stream', 'streamEvents'] as const) {
    const method = target[name].bind(target) as Method;
    override(target, name, (input: unknown, options?: Config, ...rest: unknown[]) => {
      const { handler, config } = enter(options);
      handler.watch(config.signal);
      handler.noteInput(input);
      const remember = (value: unknown): unknown => {
        if (typeof value === 'object' && value !== null) override(value, handlerBehind, handler);
        return value;
      };
      const result = method(input, config, ...rest);
      return result instanceof Promise ? result.then(remember) : remember(result);
    });
  }

  // An enclosing chain streams through this alone. It is also where a reader's `break` shows.
  const iterate = target._streamIterator.bind(target);
  override(target, '_streamIterator', async function* (input: unknown, options?: Config) {
    const { handler, config } = enter(options);
    handler.watch(config.signal);
    handler.noteInput(input);
    try {
      yield* iterate(input, config);
    } finally {
      handler.abort();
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
  return given.find(isMalformed) ?? (given.length > 0 ? Object.assign({}, ...given) : undefined);
}

/** A config for `withConfig` that keeps the options of the config before it. */
export function keepingOptions(before: Config = {}, config: Config): Config {
  const ace = joinOptions([before, config]);
  return config.configurable && ace !== undefined
    ? { ...config, configurable: { ...config.configurable, ace } }
    : config;
}
