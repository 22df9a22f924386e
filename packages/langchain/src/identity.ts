import type { RunIdentity } from '@ace/core';
import { type AceCallOptions as CallOptions, scopeOfCall } from '@ace/core/adapter';

/** What a call may set under `configurable.ace`. Sub-agents inherit it. The run's id is LangChain's own `runId`. */
export type AceCallOptions = Omit<CallOptions, 'runId'>;

/** What the functions given as `scope`, `userId` and `conversationId` are called with: the call's own config. */
export interface AceCallContext<Context = Record<string, unknown>> {
  context: Context;
  configurable: Record<string, unknown> & { ace?: AceCallOptions };
}

export type Identity = RunIdentity<AceCallContext>;

export function contextOf(config: { context?: unknown; configurable?: object | undefined }): AceCallContext {
  return { context: config.context ?? {}, configurable: config.configurable ?? {} } as AceCallContext;
}

/** Joins the adapter's settings with the call's. Core checks the values, and reports what the functions throw. */
export function identityOf(settings: Identity, context: AceCallContext, isSubAgent: boolean): Identity {
  const { configurable } = context;
  // A sub-agent inherits the thread, but its task is not the user's next message.
  const thread = isSubAgent ? undefined : configurable.thread_id?.toString();
  return {
    scope: scopeOfCall(settings, context, configurable.ace ?? {}, '`configurable.ace`'),
    userId: configurable.ace?.userId ?? settings.userId,
    conversationId: configurable.ace?.conversationId ?? settings.conversationId ?? thread,
  };
}
