import { type Ace, AceError, type RunIdentity } from '@ace/core';
import { Runnable, type RunnableConfig } from '@langchain/core/runnables';
import type { AgentMiddleware } from 'langchain';
import { middlewareFor, middlewareName } from './ace-middleware.ts';
import type { Wrapper } from './call.ts';
import type { AceCallContext, Identity } from './identity.ts';
import type { Adapter } from './recorder.ts';
import { override, trackCalls } from './track-calls.ts';

interface Agent {
  options: { middleware?: readonly AgentMiddleware[] };
  graph: Graph;
  checkpointer: unknown;
  store: unknown;
}

type Graph = Runnable & { config?: RunnableConfig };

/**
 * A copy of a `createAgent` agent that gets the playbook and records its runs. It takes a compiled graph or a chain
 * too, if `addPlaybook` stands in front of the model there. The original is left as it was.
 *
 * @example
 * const agent = withAce(createAgent({ model, tools }), ace);
 */
export function withAce<
  Target extends { graph: unknown; options: unknown } | { lg_is_pregel: boolean },
  Context = Record<string, unknown>,
>(target: Target, ace: Ace, identity?: RunIdentity<AceCallContext<Context>>): Target;
export function withAce<Input, Output, Context = Record<string, unknown>>(
  chain: Runnable<Input, Output>,
  ace: Ace,
  identity?: RunIdentity<AceCallContext<Context>>,
): Runnable<Input, Output>;
export function withAce(target: unknown, ace: Ace, identity: Identity = {}): unknown {
  if (typeof ace?.startRun !== 'function') throw new AceError('invalid-input', '`ace` must come from createAce.');
  const { graph, options, lg_is_pregel: isGraph } = Object(target);
  if (graph?.lg_is_pregel && options) return wrapAgent(target as Agent, { ace, identity });
  if (!Runnable.isRunnable(target)) {
    throw new AceError('invalid-input', 'withAce takes an agent from createAgent, a compiled graph or a chain.');
  }
  const wrapper = { ace, identity, isAgent: false, onCompleted: warnIfUnused(ace) };
  if (isGraph) return wrapGraph(plainCopy(target), wrapper);
  const chain = new Chain(target instanceof Chain ? target.inner : target);
  trackCalls(chain, wrapper, (chain.inner as Graph).config);
  return chain;
}

/** Keeps the defaults of `withConfig`, which are private, and none of an earlier `withAce`. */
function plainCopy<Target>(target: Target, config: RunnableConfig = {}): Target {
  return Object.getPrototypeOf(target).withConfig.call(target, config);
}

function wrapAgent(original: Agent, adapter: Adapter): Agent {
  const wrapper = { ...adapter, isAgent: true };
  const others = (original.options.middleware ?? []).filter(({ name }) => name !== middlewareName);
  const template = plainCopy(original);
  template.options = { ...original.options, middleware: [...others, middlewareFor(wrapper)] };
  const agent = plainCopy(template);
  // The graph is built. An agent that lists middleware feeds its saved state back in, which reducers would double.
  agent.options = original.options;
  agent.checkpointer = original.checkpointer;
  agent.store = original.store;
  wrapGraph(agent.graph, wrapper);
  override(agent, 'withConfig', (config: RunnableConfig) => wrapAgent(plainCopy(agent, config), adapter));
  return agent;
}

function wrapGraph(graph: Graph, wrapper: Wrapper): Graph {
  trackCalls(graph, wrapper, graph.config);
  override(graph, 'withConfig', (config: RunnableConfig) => wrapGraph(plainCopy(graph, config), wrapper));
  return graph;
}

/** Only the first call is judged, as a graph may have branches without a model. */
function warnIfUnused(ace: Ace): (hasRun: boolean) => void {
  let isFirst = true;
  return (hasRun) => {
    const remedy = 'Put addPlaybook in front of its model.';
    if (isFirst && !hasRun)
      ace.reportError(new AceError('invalid-input', `A wrapped chain or graph ended without the playbook. ${remedy}`));
    isFirst = false;
  };
}

/** Adds no run to a trace. `batch`, `withRetry` and the rest come from the base class, and so pass through it. */
class Chain extends Runnable {
  lc_namespace = ['ace'];
  readonly inner: Runnable;

  constructor(inner: Runnable) {
    super();
    this.inner = inner;
  }

  override getName(suffix?: string): string {
    return this.inner.getName(suffix);
  }

  invoke(input: unknown, config?: RunnableConfig): Promise<unknown> {
    return this.inner.invoke(input, config);
  }

  override async *_streamIterator(input: unknown, config?: RunnableConfig): AsyncGenerator<unknown> {
    yield* await this.inner.stream(input, config);
  }
}
