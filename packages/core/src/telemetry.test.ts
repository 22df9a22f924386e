import { context, metrics, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from '@opentelemetry/sdk-metrics';
import { InMemorySpanExporter, type ReadableSpan, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import * as olderApi from 'opentelemetry-api-1.9';
import { expect, it, onTestFinished } from 'vitest';
import { contentsOf, httpError, setUp, teach, topicEmbedder } from '../test/setup.ts';

function registerSdk(): { spans(name?: string): ReadableSpan[]; points(): Promise<Record<string, unknown[]>> } {
  const exporter = new InMemorySpanExporter();
  const metricExporter = new InMemoryMetricExporter(AggregationTemporality.CUMULATIVE);
  const meters = new MeterProvider({ readers: [new PeriodicExportingMetricReader({ exporter: metricExporter })] });
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  trace.setGlobalTracerProvider(new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] }));
  metrics.setGlobalMeterProvider(meters);
  onTestFinished(async () => {
    for (const api of [context, trace, metrics]) api.disable();
    await meters.shutdown();
  });
  return {
    spans: (name) => exporter.getFinishedSpans().filter((span) => name === undefined || span.name === name),
    async points() {
      await meters.forceFlush();
      const all =
        metricExporter
          .getMetrics()
          .at(-1)
          ?.scopeMetrics.flatMap((scope) => scope.metrics) ?? [];
      return Object.fromEntries(all.map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints]));
    },
  };
}

it('traces a request and, apart from it, the learning, with no content or ids', async () => {
  const reflector = { text: '{"key_insight":"Mention the zebra."}', usage: { inputTokens: 90, outputTokens: 10 } };
  const { ace } = setUp({ learning: 'background', settleMs: 0, embedder: topicEmbedder('x') }, { reflector });
  // An SDK may be registered after ACE has been at work.
  await teach(ace, 'Be brief.');
  const { spans, points } = registerSdk();
  const scope = ['zebra-inc'];
  await trace.getTracer('app').startActiveSpan('request', async (span) => {
    const run = await ace.startRun({ input: 'zebra?', id: 'zebra-1', scope, userId: 'zebra', conversationId: 'zebra' });
    await run.end({ output: 'zebra' });
    await ace.feedback(run.id, { score: 0, comment: 'zebra', source: 'zebra', scope });
    span.end();
  });
  await expect.poll(() => spans('ace.learn')).toHaveLength(1);
  await ace.playbook().search('zebra');
  await ace.close();

  const idOf = (name: string): string | undefined => spans(name)[0]?.spanContext().spanId;
  const parentsOf = (name: string): unknown[] => spans(name).map((span) => span.parentSpanContext?.spanId);
  expect([...parentsOf('ace.start_run'), ...parentsOf('ace.feedback')]).toEqual([idOf('request'), idOf('request')]);
  expect(parentsOf('ace.learn')).toEqual([undefined]);
  expect(parentsOf('chat')).toEqual([idOf('ace.learn'), idOf('ace.learn')]);
  expect(spans('chat')[0]).toMatchObject({
    kind: SpanKind.CLIENT,
    attributes: { 'gen_ai.operation.name': 'chat', 'ace.role': 'reflector', 'gen_ai.usage.input_tokens': 90 },
  });
  expect(spans('embeddings topics:x')[0]?.attributes).toMatchObject({ 'gen_ai.embeddings.dimension.count': 65 });
  expect(await points()).toMatchObject({
    'gen_ai.client.inference.duration': [{ value: { count: 1 } }, { attributes: { 'ace.role': 'curator' } }],
    'gen_ai.client.inference.operation.output_tokens': [{ value: { sum: 10 } }],
    'gen_ai.client.embeddings.duration': [{ attributes: { 'gen_ai.request.model': 'topics:x' } }],
    'ace.learning.runs': [{ value: 1, attributes: { 'ace.outcome': 'learned' } }, { value: 0 }, { value: 0 }],
  });
  expect(await contentsOf(ace.playbook())).toEqual(['Mention the zebra.']);
  const told = spans().map(({ name, attributes, events, status }) => [name, attributes, events, status]);
  expect(JSON.stringify([told, await points()])).not.toContain('zebra');
});

it('marks a failure by its kind, without its message', async () => {
  const { spans, points } = registerSdk();
  await teach(setUp({}, { reflector: httpError(429) }).ace, 'Be brief.');
  const [call] = spans('chat');
  expect([call?.status, call?.attributes['error.type'], call?.events]).toEqual([
    { code: SpanStatusCode.ERROR },
    '429',
    [],
  ]);
  expect(spans('ace.learn')[0]?.attributes).toMatchObject({ 'error.type': 'model-failed', 'ace.runs.failed': 1 });
  expect((await points())['ace.errors']).toMatchObject([{ value: 1, attributes: { 'error.type': 'model-failed' } }]);
});

it.each([
  ['anthropic', 'anthropic'],
  ['amazon-bedrock', 'aws.bedrock'],
])('names the model, and its provider %s as the conventions do', async (provider, name) => {
  const { spans, points } = registerSdk();
  await teach(setUp({ reflector: { ...setUp().model, provider, modelId: 'claude' } }).ace, 'Be brief.');
  const attributes = { 'gen_ai.provider.name': name, 'gen_ai.request.model': 'claude' };
  expect(spans('chat claude')).toMatchObject([{ attributes }]);
  expect((await points())['gen_ai.client.inference.duration']?.[0]).toMatchObject({ attributes });
});

it('reaches an SDK that the app has registered through version 1.9 of the API', async () => {
  const exporter = new InMemorySpanExporter();
  // The version of the first copy that registers anything stays for good.
  Reflect.deleteProperty(globalThis, Symbol.for('opentelemetry.js.api.1'));
  onTestFinished(() => void Reflect.deleteProperty(globalThis, Symbol.for('opentelemetry.js.api.1')));
  olderApi.trace.setGlobalTracerProvider(
    new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] }),
  );
  await setUp().ace.startRun({ input: 'A question' });
  expect(exporter.getFinishedSpans().map(({ name }) => name)).toEqual(['ace.start_run']);
});
