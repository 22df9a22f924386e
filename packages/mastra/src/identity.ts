import { parseMemoryRequestContext } from '@mastra/core/memory';
import type { ProcessLLMRequestArgs } from '@mastra/core/processors';
import { RequestContext } from '@mastra/core/request-context';
import { isRecord } from './is-record.ts';

export type Caller = Pick<ProcessLLMRequestArgs, 'agent' | 'requestContext' | 'messageList'>;

/** What the functions among `scope`, `userId` and `conversationId` are called with. */
export interface AceCallContext {
  requestContext: RequestContext;
  agentId: string | undefined;
  threadId: string | undefined;
  resourceId: string | undefined;
}

export function contextOf({ agent, requestContext = new RequestContext(), messageList }: Caller): AceCallContext {
  // The request context names a thread too, but another call's when concurrent calls share it.
  const memory = messageList?.serialize().memoryInfo;
  const threadId = memory?.threadId || undefined;
  const resourceId = memory?.resourceId || undefined;
  return { requestContext, agentId: agent?.id, threadId, resourceId };
}

/** Mastra lends a parent's memory to a sub-agent that has none, and forwards the parent's prompt, block included. */
export function hasBorrowedMemory({ agent, requestContext }: Caller): boolean {
  const loan = requestContext?.getRaw?.('mastra__inheritedMemory');
  return isRecord(loan) && loan.agentId === agent?.id;
}

export const isReadOnly = ({ requestContext }: Caller): boolean =>
  parseMemoryRequestContext(requestContext)?.memoryConfig?.readOnly === true;
