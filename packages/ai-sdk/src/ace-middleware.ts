import { type Ace, AceError, type RunIdentity } from '@ace/core';
import type { Attempt } from './attempt.ts';
import type { AceCallContext } from './identity.ts';
import type { CallParams, GenerateResult, ModelName, StreamResult } from './protocol.ts';
import { stampContent, stamped } from './stamps.ts';
import { startAttempt } from './start-attempt.ts';
import { tapStream } from './tap-stream.ts';

/** Fits `wrapLanguageModel` of AI SDK 5, 6 and 7. */
export interface AceMiddleware {
  /** AI SDK 6 demands this value; 5 and 7 accept it. */
  readonly specificationVersion: 'v3';
  wrapGenerate<Params extends CallParams, Result extends GenerateResult>(call: {
    params: Params;
    model: ModelName & { doGenerate(params: Params): PromiseLike<Result> };
  }): Promise<Result>;
  wrapStream<Params extends CallParams, Result extends StreamResult>(call: {
    params: Params;
    model: ModelName & { doStream(params: Params): PromiseLike<Result> };
  }): Promise<Result>;
}

/**
 * Adds the playbook to each request and records each run. `Options` types the app's own keys under
 * `providerOptions.ace`.
 *
 * @example
 * const model = wrapLanguageModel({ model: appModel, middleware: aceMiddleware(ace) });
 */
export function aceMiddleware<Options = Record<string, unknown>>(
  ace: Ace,
  identity: RunIdentity<AceCallContext<Options>> = {},
): AceMiddleware {
  if (typeof ace?.startRun !== 'function') throw new AceError('invalid-input', '`ace` must come from createAce.');
  const settings = identity as RunIdentity<AceCallContext>;

  return {
    specificationVersion: 'v3',

    async wrapGenerate(call) {
      const { params, attempt } = await startAttempt(ace, settings, { ...call, type: 'generate' });
      const result = await watch(attempt, () => call.model.doGenerate(params));
      const recorded = attempt?.guard(() => {
        for (const part of result.content) attempt.see(part);
        attempt.finish(result);
        return { ...stamped(result, attempt.stamp), content: stampContent(result.content, attempt.stamp) };
      });
      return recorded ?? result;
    },

    async wrapStream(call) {
      const { params, attempt } = await startAttempt(ace, settings, { ...call, type: 'stream' });
      const result = await watch(attempt, () => call.model.doStream(params));
      return attempt?.guard(() => ({ ...result, stream: tapStream(result.stream, attempt) })) ?? result;
    },
  };
}

async function watch<Result>(attempt: Attempt | undefined, request: () => PromiseLike<Result>): Promise<Result> {
  try {
    return await request();
  } catch (error) {
    attempt?.stop('failed');
    throw error;
  }
}
