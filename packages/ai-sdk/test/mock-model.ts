import type { CallParams, ProviderData } from '../src/protocol.ts';
import type { Major, SdkModel } from './majors.ts';

type Chunk = Record<string, unknown>;

export interface MockReply {
  text?: string;
  calls?: { name: string; input?: unknown; id?: string }[];
  signature?: string;
  finishReason?: string;
  metadata?: ProviderData;
  /** Parts that come first, as they stand. */
  parts?: Chunk[];
  /** What a stream does instead of finishing. */
  ending?: 'hang' | 'break' | 'close';
}

export type Script = (MockReply | Error)[] | ((params: CallParams) => MockReply | Error);

/** A model of the major's own specification. A list of replies is used in order, and its last repeats. */
export function mockModel({ version }: Major, script: Script): SdkModel & { requests: CallParams[] } {
  const requests: CallParams[] = [];

  function next(params: CallParams): MockReply {
    params.abortSignal?.throwIfAborted();
    requests.push(params);
    const reply = Array.isArray(script) ? script[Math.min(requests.length, script.length) - 1] : script(params);
    if (!reply || reply instanceof Error) throw reply;
    return reply;
  }

  function finish({ calls, finishReason = calls ? 'tool-calls' : 'stop', metadata }: MockReply): Chunk {
    const shape =
      version === 5
        ? { finishReason, usage: { inputTokens: 10, outputTokens: 3, totalTokens: 13 } }
        : {
            finishReason: { unified: finishReason },
            usage: { inputTokens: { total: 10 }, outputTokens: { total: 3 } },
          };
    return { ...shape, providerMetadata: metadata };
  }

  return {
    specificationVersion: `v${version - 3}`,
    provider: 'mock',
    modelId: 'mock',
    supportedUrls: {},
    requests,
    async doGenerate(params: CallParams) {
      const reply = next(params);
      return { content: contentOf(reply), warnings: [], ...finish(reply) };
    },
    async doStream(params: CallParams) {
      const reply = next(params);
      const chunks = [{ type: 'stream-start', warnings: [] }, ...contentOf(reply).flatMap(chunksOf)];
      if (!reply.ending) chunks.push({ type: 'finish', ...finish(reply) });
      const stream = new ReadableStream<Chunk>(
        {
          start(controller) {
            params.abortSignal?.addEventListener('abort', () => controller.error(params.abortSignal?.reason));
          },
          pull(controller) {
            const chunk = chunks.shift();
            if (chunk) controller.enqueue(chunk);
            else if (reply.ending === 'break') controller.error(new Error('The connection was lost.'));
            else if (reply.ending !== 'hang') controller.close();
          },
        },
        { highWaterMark: 0 },
      );
      return { stream };
    },
  } as unknown as SdkModel & { requests: CallParams[] };
}

function contentOf({ text, calls = [], signature, metadata, parts = [] }: MockReply): Chunk[] {
  return [
    ...parts,
    ...(signature ? [{ type: 'reasoning', text: 'Hm.', providerMetadata: { anthropic: { signature } } }] : []),
    ...(text === undefined ? [] : [{ type: 'text', text, providerMetadata: metadata }]),
    ...calls.map(({ name, input = {}, id = 'call-1' }) => ({
      type: 'tool-call',
      toolCallId: id,
      toolName: name,
      input: typeof input === 'string' ? input : JSON.stringify(input),
      providerMetadata: metadata,
    })),
  ];
}

function chunksOf(part: Chunk, index: number): Chunk[] {
  const { type, text, providerMetadata } = part;
  if (type !== 'text' && type !== 'reasoning') return [part];
  const id = String(index);
  const words = String(text).split(/(?<= )/);
  return [
    { type: `${type}-start`, id, providerMetadata },
    ...words.map((delta) => ({ type: `${type}-delta`, id, delta })),
    { type: `${type}-end`, id },
  ];
}

/** The SDK retries it without a pause where the status allows. */
export function httpError({ ai }: Major, statusCode: number): Error {
  return new ai.APICallError({
    message: `HTTP ${statusCode}`,
    url: 'http://127.0.0.1/',
    requestBodyValues: { prompt: 'a private prompt' },
    statusCode,
    responseHeaders: { 'retry-after-ms': '0' },
  });
}
