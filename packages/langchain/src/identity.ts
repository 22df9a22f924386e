import type { RunIdentity, Scope } from '@ace/core';
import { scopeOfCall } from '@ace/core/adapter';

/** What a call may set under `configurable.ace`. Sub-agents inherit it. */
export interface AceCallOptions {
  /** `false` runs the call without ACE. */
  enabled?: boolean;
  /** The whole path. It must be the adapter's scope or lie below it. */
  scope?: string[];
  userId?: string;
  conversationId?: string;
}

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
export function identityOf(settings: Identity, { configurable }: AceCallContext, isSubAgent: boolean): Identity {
  // A sub-agent inherits the thread, but its task is not the user's next message.
  const thread = isSubAgent ? undefined : configurable.thread_id?.toString();
  return {
    scope: (context) => resolveScope(settings, context),
    userId: configurable.ace?.userId ?? settings.userId,
    conversationId: configurable.ace?.conversationId ?? settings.conversationId ?? thread,
  };
}

async function resolveScope({ scope = [] }: Identity, context: AceCallContext): Promise<Scope> {
  const outer = typeof scope === 'function' ? await scope(context) : scope;
  return scopeOfCall(outer, context.configurable.ace ?? {}, '`configurable.ace`');
}
