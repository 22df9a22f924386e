import type { Ace, Scope } from '@ace/core';
import { Hono } from 'hono';
import { z } from 'zod';
import { Agent } from '../agent/agent.ts';
import { parse, Refusal, toRefusal } from '../agent/failures.ts';
import { name } from '../api/playbook-schemas.ts';
import { newFeedback } from '../api/run-schemas.ts';
import { apiSchema, errorResponse, type Handler, respond } from './create-handler.ts';
import { assertSameOrigin, jsonBodyOf } from './read-request.ts';

type FromRequest<Value> = (request: Request) => Value | Promise<Value>;

export interface FeedbackHandlerOptions {
  ace: Ace;
  /** From your session: the `userId` that the user's runs were given. Nothing, if nobody is signed in. */
  userId: FromRequest<string | null | undefined>;
  /** From your session too, if the runs have a scope. */
  scope?: FromRequest<Scope> | undefined;
}

const aFunction = <Kind>(): z.ZodType<Kind> =>
  z.custom<Kind>((value) => typeof value === 'function', 'must be a function');

const optionsSchema = z.strictObject({
  ace: apiSchema.shape.ace,
  userId: aFunction<FeedbackHandlerOptions['userId']>(),
  scope: aFunction<FromRequest<Scope>>().optional(),
});

const { score, comment } = newFeedback.shape;
const bodySchema = z.strictObject({ runId: name, score, comment, withdraw: z.boolean().optional() });
const maxBodyBytes = 65_536;

/**
 * A route for a chat's thumbs, on which a user can rate their own runs and no others. It takes
 * `{ runId, score?, comment? }`, or `{ runId, withdraw: true }`, and never rejects.
 *
 * @example
 * export const POST = createFeedbackHandler({ ace, userId: async () => (await session())?.id });
 */
export function createFeedbackHandler(options: FeedbackHandlerOptions): Handler {
  const { ace, ...session } = parse(optionsSchema, options, 'The configuration of the feedback route');

  const app = new Hono<{ Bindings: { original: Request } }>().post('*', async (context) => {
    const { original } = context.env;
    assertSameOrigin(original);
    const userId = await session.userId(original);
    if (!userId) throw new Refusal('forbidden', 'Sign in to give feedback.');
    const scope = session.scope ? parse(z.array(name), await session.scope(original), 'The scope') : [];
    const { runId, withdraw, ...feedback } = parse(bodySchema, await jsonBodyOf(context, maxBodyBytes), 'The body');
    const user = { countsAs: userId, isTied: true, mayNameUsers: false, isAdmin: false };
    const agent = new Agent(ace, { scope, isScopeNamed: !!session.scope, ...user });
    return Response.json(await (withdraw ? agent.withdrawFeedback(runId, {}) : agent.giveFeedback(runId, feedback)));
  });
  app.notFound(() => errorResponse(new Refusal('not-found', 'Feedback is sent with POST.')));
  app.onError((error) => errorResponse(toRefusal(ace, error)));

  return (original) => respond(original, (request) => app.fetch(request, { original }));
}
