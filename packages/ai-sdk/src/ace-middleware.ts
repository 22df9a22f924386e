import { guard, orWithoutThinking, placeBlock, withoutReasoning } from '@ace/adapter-kit';
import { type Ace, beginCall, type CallOptions, type RunIdentity } from '@ace/core';
import { assertAce } from '@ace/core/adapter';
import { beginTracked } from './ace-call.ts';
import { isPassedOn, passOn } from './pass-on.ts';
import type { CallParams, GenerateResult, ModelName, Request, StreamResult } from './protocol.ts';
import { type Recording, recordResult, recordStream } from './record-reply.ts';
import { transcriptOf } from './transcript.ts';

/** What the functions given to `aceMiddleware` are called with. */
export interface AceCallContext<Options = Record<string, unknown>> {
  /** The call's `providerOptions.ace`, or an empty object. */
  options: CallOptions & Options;
  params: CallParams;
}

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
  assertAce(ace);

  async function intercept<Params extends CallParams, Result>(
    request: Request<Params>,
    send: (params: Params) => PromiseLike<Result>,
    record: (result: Result, recording: Recording) => Result,
  ): Promise<Result> {
    const { params, model } = request;
    if (guard(ace, () => isPassedOn(params)) ?? true) return send(guard(ace, () => passOn(params)) ?? params);
    const options = params.providerOptions?.ace;
    const context = { options: options ?? {}, params } as AceCallContext<Options>;
    const given = { transcript: () => transcriptOf(params, model), identity, context, options };
    const call = await beginTracked(request, (ties) =>
      beginCall(ace, { ...given, ...ties, signal: params.abortSignal, layer: 'model' }),
    );

    const placed = guard(ace, () => placeBlock({ ...params, model }, call));
    try {
      const result = await orWithoutThinking({ ...params, ...placed }, withoutReasoning, (sent) => send(passOn(sent)));
      // A run must not be stored with a block that the model never saw.
      const stamp = placed && call.stamp;
      const recorded = stamp && guard(ace, () => record(result, { ace, call, stamp }));
      if (!recorded) call.fail();
      return recorded ?? result;
    } catch (error) {
      call.fail(error);
      throw error;
    }
  }

  return {
    specificationVersion: 'v3',
    wrapGenerate: ({ params, model }) =>
      intercept({ ace, params, model, isStream: false }, (sent) => model.doGenerate(sent), recordResult),
    wrapStream: ({ params, model }) =>
      intercept({ ace, params, model, isStream: true }, (sent) => model.doStream(sent), recordStream),
  };
}
