import type { RunIdentity } from '@ace/core';
import { scopeOfCall } from '@ace/core/adapter';
import { type CallParams, isRecord } from './protocol.ts';

/** What a call may set under `providerOptions.ace`. Further keys are the app's own, for the middleware's functions. */
export type AceCallOptions = {
  /** `false` runs the call without ACE. */
  enabled?: boolean;
  runId?: string;
  /** The whole path. It must be the middleware's scope or lie below it. */
  scope?: string[];
  userId?: string;
  conversationId?: string;
};

/** What the functions given to `aceMiddleware` are called with. */
export interface AceCallContext<Options = Record<string, unknown>> {
  /** The call's `providerOptions.ace`, or an empty object. */
  options: AceCallOptions & Options;
  params: CallParams;
}

export function contextOf(params: CallParams): AceCallContext {
  const options = params.providerOptions?.ace;
  return { options: isRecord(options) ? options : {}, params };
}

/** Joins the middleware's settings with the call's. Core checks the values, and reports what the functions throw. */
export function identityOf(
  settings: RunIdentity<AceCallContext>,
  context: AceCallContext,
): RunIdentity<AceCallContext> {
  return {
    scope: scopeOfCall(settings, context, context.params.providerOptions?.ace ?? {}, '`providerOptions.ace`'),
    userId: context.options.userId ?? settings.userId,
    conversationId: context.options.conversationId ?? settings.conversationId,
  };
}
