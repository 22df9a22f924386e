import { tapStream } from '@ace/adapter-kit';
import { type Ace, AceError, type RunIdentity } from '@ace/core';
import { assertAce } from '@ace/core/adapter';
import { mergeConfigs, Runnable, type RunnableConfig } from '@langchain/core/runnables';
import type { AgentMiddleware } from 'langchain';
import { middlewareFor, middlewareName } from './ace-middleware.ts';
import { handlerIn } from './invocation-handler.ts';
import { keepingOptions, override, trackInvocations } from './track-invocations.ts';
import type { AceCallContext, Adapter } from './types.ts';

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
export function withAce(target: unknown, ace: Ace, identity: Adapter['identity'] = {}): unknown {
  assertAce(ace);
  const { graph, options, lg_is_pregel: isGraph } = Object(target);
  if (graph?.lg_is_pregel && options) return wrapAgent(target as Agent, { ace, identity, isAgent: true });
  if (!Runnable.isRunnable(target)) {
    throw new AceError('invalid-input', 'withAce takes an agent from createAgent, a compiled graph or a chain.');
  }
  const adapter = { ace, identity, isAgent: false, onCompleted: warnIfUnused(ace) };
  if (isGraph) return wrapGraph(plainCopy(target), adapter);
  return wrapChain(Object(target).lc_namespace?.[0] === 'ace' ? (target as Chain).inner : target, adapter);
}

/** Keeps the defaults of `withConfig`, which are private, and none of an earlier `withAce`. */
function plainCopy<Target>(target: Target, config: RunnableConfig = {}): Target {
  return Object.getPrototypeOf(target).withConfig.call(target, config);
}

function wrapAgent(original: Agent, settings: Adapter): Agent {
  const others = (original.options.middleware ?? []).filter(({ name }) => name !== middlewareName);
  const mayRedact = others.some(
    (each) => (each.afterModel ?? each.afterAgent) && each.name !== 'HumanInTheLoopMiddleware',
  );
  const adapter = { ...settings, mayRedact };
  const template = plainCopy(original);
  template.options = { ...original.options, middleware: [...others, middlewareFor(adapter)] };
  const agent = plainCopy(template);
  // The graph is built. An agent that lists middleware feeds its saved state back in, which reducers would double.
  agent.options = original.options;
  agent.checkpointer = original.checkpointer;
  agent.store = original.store;
  wrapGraph(agent.graph, adapter);
  override(agent, 'withConfig', (config: RunnableConfig) =>
    wrapAgent(plainCopy(agent, keepingOptions(agent.graph.config, config)), settings),
  );
  return agent;
}

function wrapGraph(graph: Graph, adapter: Adapter): Graph {
  trackInvocations(graph, adapter, graph.config);
  override(graph, 'withConfig', (config: RunnableConfig) =>
    wrapGraph(plainCopy(graph, keepingOptions(graph.config, config)), adapter),
  );
  return graph;
}

/** A binding lets a call replace `configurable.ace`, so the chain inside it has the bound options as its defaults. */
function wrapChain(inner: Graph, adapter: Adapter, bound?: RunnableConfig): Runnable {
  const chain = new Chain(inner);
  trackInvocations(chain, adapter, mergeConfigs(inner.config, keepingOptions(inner.config, bound ?? {})));
  const wrapped = bound ? chain.withConfig(bound) : chain;
  override(wrapped, 'withConfig', (config: RunnableConfig) =>
    wrapChain(inner, adapter, { ...bound, ...keepingOptions(bound, config) }),
  );
  return wrapped;
}

/** Only the first call is judged, as a graph may have branches without a model. */
function warnIfUnused(ace: Ace): (isUsed: boolean) => void {
  let isFirst = true;
  return (isUsed) => {
    const remedy = 'Put addPlaybook in front of its model.';
    if (isFirst && !isUsed)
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
    const stream = await this.inner.stream(input, config);
    // Unlike a graph, a chain stands still when its reader leaves.
    const stall = (): void => {
      const call = handlerIn(config)?.invocation.latest;
      call?.stream(() => undefined);
      call?.stall();
    };
    yield* tapStream(() => stream.getReader(), { chunk: (chunk) => chunk, end: () => undefined, stall });
  }
}
