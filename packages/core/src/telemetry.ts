// The bundle holds this copy, and a copy ignores an SDK that was registered through an older one. So it stays old.
import {
  type Attributes,
  type Counter,
  context,
  type Histogram,
  type MeterProvider,
  metrics,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
} from 'opentelemetry-api-1.9';
import { AceError } from './errors.ts';
import type { Embedder, Model, ModelReply, ModelRequest } from './model.ts';

const library = '@ace/core';

interface Instruments {
  chatDuration: Histogram;
  embeddingsDuration: Histogram;
  inputTokens: Histogram;
  outputTokens: Histogram;
  runs: Counter;
  errors: Counter;
}

const instrumentsByProvider = new WeakMap<MeterProvider, Instruments>();

const buckets = (first: number, factor: number): { explicitBucketBoundaries: number[] } => ({
  explicitBucketBoundaries: Array.from({ length: 14 }, (_, index) => first * factor ** index),
});

/** Looked up at each use: an instrument that was made before the SDK was registered would stay silent. */
export function instruments(): Instruments {
  const provider = metrics.getMeterProvider();
  const known = instrumentsByProvider.get(provider);
  if (known) return known;
  const meter = provider.getMeter(library);
  const seconds = { unit: 's', advice: buckets(0.01, 2) };
  const tokens = { unit: '{token}', advice: buckets(1, 4) };
  const made = {
    chatDuration: meter.createHistogram('gen_ai.client.inference.duration', seconds),
    embeddingsDuration: meter.createHistogram('gen_ai.client.embeddings.duration', seconds),
    inputTokens: meter.createHistogram('gen_ai.client.inference.operation.input_tokens', tokens),
    outputTokens: meter.createHistogram('gen_ai.client.inference.operation.output_tokens', tokens),
    runs: meter.createCounter('ace.learning.runs', {
      unit: '{run}',
      description: 'Runs, by what learning made of them.',
    }),
    errors: meter.createCounter('ace.errors', { unit: '{error}', description: 'Error events, by code.' }),
  };
  instrumentsByProvider.set(provider, made);
  return made;
}

/** Work that outlives a request must not become part of its trace. */
export const detached = <Value>(work: () => Value): Value => context.with(ROOT_CONTEXT, work);

/** Never the message, in which a provider may quote the prompt. */
function errorTypeOf(error: unknown): string {
  const { status, statusCode = status, name = '_OTHER' } = Object(error);
  if (typeof statusCode === 'number') return String(statusCode);
  return AceError.is(error) ? error.code : String(name);
}

export function markFailed(span: Span, error: unknown): void {
  span.setAttribute('error.type', errorTypeOf(error)).setStatus({ code: SpanStatusCode.ERROR });
}

export function inSpan<Value>(
  name: string,
  attributes: Attributes,
  work: (span: Span) => Promise<Value>,
  kind: SpanKind = SpanKind.INTERNAL,
): Promise<Value> {
  return trace.getTracer(library).startActiveSpan(name, { attributes, kind }, async (span) => {
    try {
      return await work(span);
    } catch (error) {
      markFailed(span, error);
      throw error;
    } finally {
      span.end();
    }
  });
}

function inClientSpan<Value>(
  name: string,
  duration: Histogram,
  attributes: Attributes,
  call: (span: Span) => Promise<Value>,
): Promise<Value> {
  const timed = async (span: Span): Promise<Value> => {
    const startedAt = performance.now();
    let failure: Attributes = {};
    try {
      return await call(span);
    } catch (error) {
      failure = { 'error.type': errorTypeOf(error) };
      throw error;
    } finally {
      duration.record((performance.now() - startedAt) / 1000, { ...attributes, ...failure });
    }
  };
  return inSpan(name, attributes, timed, SpanKind.CLIENT);
}

/** The conventions' names for the providers that the AI SDK, LangChain and Mastra call otherwise. */
const providerNames: [pattern: RegExp, name: string][] = [
  [/bedrock/, 'aws.bedrock'],
  [/^azure(?:.openai)?$/, 'azure.ai.openai'],
  [/vertex/, 'gcp.vertex_ai'],
  [/^google/, 'gcp.gen_ai'],
  [/^mistral/, 'mistral_ai'],
  [/^xai$/, 'x_ai'],
];

/** The conventions require one. */
const providerNameOf = (provider = '_OTHER'): string =>
  providerNames.find(([pattern]) => pattern.test(provider))?.[1] ?? provider;

export function traceModelCall(
  name: string,
  { provider, modelId }: Model,
  request: ModelRequest,
  call: () => Promise<ModelReply>,
): Promise<ModelReply> {
  const attributes = {
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': providerNameOf(provider),
    ...(modelId && { 'gen_ai.request.model': modelId }),
    'ace.name': name,
    'ace.role': request.role,
  };
  return inClientSpan(modelId ? `chat ${modelId}` : 'chat', instruments().chatDuration, attributes, async (span) => {
    span.setAttributes({
      'gen_ai.request.max_tokens': request.maxOutputTokens,
      'gen_ai.output.type': request.schema ? 'json' : 'text',
    });
    const reply = await call();
    if (reply.finishReason) span.setAttribute('gen_ai.response.finish_reasons', [reply.finishReason]);
    for (const type of ['input', 'output'] as const) {
      const tokens = reply.usage?.[`${type}Tokens`];
      if (tokens === undefined) continue;
      span.setAttribute(`gen_ai.usage.${type}_tokens`, tokens);
      instruments()[`${type}Tokens`].record(tokens, attributes);
    }
    return reply;
  });
}

export function traceEmbedding(
  name: string,
  { id, provider }: Embedder,
  call: () => Promise<Float32Array[]>,
): Promise<Float32Array[]> {
  const attributes = {
    'gen_ai.operation.name': 'embeddings',
    'gen_ai.provider.name': providerNameOf(provider),
    'gen_ai.request.model': id,
    'ace.name': name,
  };
  return inClientSpan(`embeddings ${id}`, instruments().embeddingsDuration, attributes, async (span) => {
    const vectors = await call();
    span.setAttributes({ 'gen_ai.embeddings.dimension.count': vectors[0]?.length });
    return vectors;
  });
}
