import { AsyncLocalStorage } from 'node:async_hooks';
import type { Call } from '@ace/core';
import type { ProcessInputStepArgs } from '@mastra/core/processors';
import type { Caller } from './identity.ts';

/** What a sub-agent needs to know of the request whose prompt Mastra forwards to it. */
export interface Parent {
  call: Call;
  /** Memory's system messages, which reach the sub-agent without their tags. */
  unrecorded: string[];
}

const prefix = 'agent-';

// The request context cannot carry it, as concurrent calls may share one.
const delegations = new AsyncLocalStorage<{
  agentId: string | undefined;
  prompt: unknown;
  parent: Parent | undefined;
}>();

/** The tools, of which those that run a sub-agent tell it of its parent. Absent if there are no such tools. */
export function withDelegation(
  { tools = {}, agent, requestContext }: ProcessInputStepArgs,
  parentOf: () => Parent | undefined,
): Record<string, unknown> | undefined {
  const delegates = Object.entries(tools).flatMap(([name, value]) => {
    const tool = Object(value);
    if (!name.startsWith(prefix) || typeof tool.execute !== 'function') return [];
    async function execute(...input: unknown[]): Promise<unknown> {
      const agents = await agent?.listAgents(requestContext && { requestContext });
      const delegation = {
        agentId: agents?.[name.slice(prefix.length)]?.id,
        prompt: Object(input[0]).prompt,
        parent: parentOf(),
      };
      return delegations.run(delegation, () => tool.execute(...input));
    }
    return [[name, { ...tool, execute }]];
  });
  return delegates.length > 0 ? { ...tools, ...Object.fromEntries(delegates) } : undefined;
}

/** Only for the sub-agent itself: a queue in one of its tools may run another tenant's call in the same async context. */
export function parentOf({ agent, messageList }: Caller): Parent | undefined {
  const delegation = delegations.getStore();
  if (!delegation) return undefined;
  // Earlier versions of Mastra do not tell a processor of its agent.
  const isDelegate = agent
    ? delegation.agentId === agent.id
    : delegation.prompt === messageList?.getLatestUserContent();
  return isDelegate ? delegation.parent : undefined;
}
