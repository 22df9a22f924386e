import { AceError } from '../../errors.ts';
import type { Scope } from '../../playbook/types.ts';
import type { FromContext, RunIdentity } from '../../runs/types.ts';
import { scopeOfCall } from '../call-scope.ts';
import type { Owner } from './links.ts';

export interface AceCallOptions {
  /** `false` runs the call without ACE. */
  enabled?: boolean | undefined;
  /** Your own id for the run. An id that exists resumes that run, so use one per user turn. */
  runId?: string | undefined;
  /** The whole path. It must be the client's scope or lie below it. */
  scope?: Scope;
  userId?: string | undefined;
  conversationId?: string | undefined;
}

/** What the functions given to `withAce` are called with. */
export interface HttpCallContext<Body> {
  /** What the call gave to `aceOptions`, or an empty object. */
  options: AceCallOptions;
  /** The request as the app made it. */
  body: Body;
}

/** Both SDKs spread `fetchOptions` into the request. As a symbol it cannot be sent, even by a client without ACE. */
export const optionsKey: unique symbol = Symbol.for('ace.call-options');

/**
 * Request options for one call of a client from `withAce`. They hold for every step of a tool runner.
 *
 * @example
 * await client.responses.create(body, aceOptions({ scope: [tenant], userId }));
 */
export function aceOptions(options: AceCallOptions): { fetchOptions: Record<never, never>; signal?: never } {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new AceError('invalid-input', "aceOptions takes an object, such as { scope: ['acme'] }.");
  }
  return { fetchOptions: { [optionsKey]: { ...options } } };
}

export interface CallIdentity {
  /** For `startRun`, which checks the values, keeps the deadline and reports what the app's functions throw. */
  identity: RunIdentity;
  /** Empty until `settled`, and for good if a function has failed. */
  owner: Owner;
  settled: Promise<unknown>;
}

/** Joins the client's settings with the call's, and runs each of the app's functions once. */
export function identityOf<Body>(
  settings: RunIdentity<HttpCallContext<Body>>,
  context: HttpCallContext<Body>,
  heldConversationId: string | undefined,
): CallIdentity {
  const { options } = context;
  const call = async <Value>(option: FromContext<Value, typeof context>): Promise<Value> =>
    typeof option === 'function' ? (option as (given: typeof context) => Value)(context) : option;

  const scope = scopeOfCall(settings, context, options, 'aceOptions');
  const user = options.userId ?? settings.userId;
  const conversation = options.conversationId ?? settings.conversationId;
  const userId = call(user);
  const conversationId = call(conversation).then((id) => id ?? heldConversationId);
  const owner: Owner = [];
  return {
    // Plain values stay plain, since `startRun` sets a timer for each promise.
    identity: {
      scope,
      userId: typeof user === 'function' ? () => userId : user,
      conversationId: typeof conversation === 'function' ? () => conversationId : (conversation ?? heldConversationId),
    },
    owner,
    settled: Promise.all([call(scope), userId, conversationId]).then(
      (values) => owner.push(...values),
      () => undefined,
    ),
  };
}
