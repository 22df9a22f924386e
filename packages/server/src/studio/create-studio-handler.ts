import { AceError } from '@ace/core';
import { z } from 'zod';
import { parse, Refusal } from '../agent/failures.ts';
import { apiSchema, createApi, errorResponse, type Handler, type HandlerOptions } from '../http/create-handler.ts';
import { type Access, accessSchema, keylessCaller } from '../http/keys.ts';
import { servePage } from './serve-page.ts';

type Verdict = boolean | Access | null | undefined;

export interface StudioHandlerOptions extends Pick<HandlerOptions, 'ace' | 'basePath' | 'maxBodyBytes'> {
  /** Your own check of the session. `true` gives all rights, and an access gives those that it names. */
  isStaff(request: Request): Verdict | Promise<Verdict>;
}

const optionsSchema = apiSchema.extend({ isStaff: z.custom<StudioHandlerOptions['isStaff']>().optional() });

/** Any other value is refused, or a check that returns the session would let every customer in. */
const verdictSchema = z.union([z.literal(true).transform((): Access => ({ role: 'admin', scope: [] })), accessSchema]);
const unknownVerdict = "`isStaff` must give true, false, or an access such as { role: 'admin', scope: ['acme'] }.";

/**
 * Studio's page and its API, for the app's staff alone. It rejects only with what `isStaff` throws, such as a redirect.
 *
 * @example
 * const handler = createStudioHandler({ ace, basePath: '/ace', isStaff: async () => (await session())?.isStaff });
 * export { handler as GET, handler as POST };
 */
export function createStudioHandler(options: StudioHandlerOptions): Handler {
  const { isStaff, ...settings } = parse(optionsSchema, options, 'The configuration of Studio');
  const api = createApi(settings);

  return async (request) => {
    if (!isStaff) return errorResponse(new Refusal('forbidden', 'Studio is closed until it is given `isStaff`.'));
    const verdict = await isStaff(request);
    const access = verdictSchema.safeParse(verdict).data;
    if (access) return (await servePage(request, settings.basePath)) ?? api(request, async () => keylessCaller(access));
    if (verdict) settings.ace.reportError(new AceError('invalid-input', unknownVerdict));
    return errorResponse(new Refusal('forbidden', 'Studio is for staff. Sign in to the app first.'));
  };
}
