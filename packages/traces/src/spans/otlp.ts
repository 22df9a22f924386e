import { timeOf } from '../dates.ts';
import { asText, type Fields, fieldsIn, invalid, listIn, textIn } from '../fields.ts';
import { meaningOf } from './otlp-dialects.ts';
import type { Pieces, Span, TraceScore } from './types.ts';

const evaluation = 'gen_ai.evaluation.result';

function plainValueOf(given: unknown): unknown {
  const { arrayValue, kvlistValue, intValue, ...scalar } = fieldsIn(given);
  if (arrayValue) return listIn(Object(arrayValue).values).map(plainValueOf);
  if (kvlistValue) return attributesOf(Object(kvlistValue).values);
  // A 64-bit integer is written as text, and stays so where a double would round it.
  if (intValue !== undefined) return Number.isSafeInteger(Number(intValue)) ? Number(intValue) : intValue;
  return Object.values(scalar)[0];
}

const attributesOf = (list: unknown): Fields =>
  Object.fromEntries(listIn(list).map(({ key, value }) => [key, plainValueOf(value)]));

const scoreOf = (attributes: Fields, traceId: unknown): TraceScore => ({
  target: asText(traceId || attributes['gen_ai.response.id']),
  name: asText(attributes['gen_ai.evaluation.name']),
  value: attributes['gen_ai.evaluation.score.value'] ?? attributes['gen_ai.evaluation.score.label'],
  comment: textIn(attributes['gen_ai.evaluation.explanation']),
  isJudged: true,
});

function errorOf({ status, events }: Fields): string | undefined {
  const { code, message } = fieldsIn(status);
  if (code !== 2 && code !== 'STATUS_CODE_ERROR') return undefined;
  const thrown = attributesOf(listIn(events).find(({ name }) => name === 'exception')?.attributes);
  return textIn(message) ?? textIn(thrown['exception.message']) ?? 'The tool failed.';
}

function spanOf(span: Fields, resource: Fields): Span {
  if (!span.traceId || !span.spanId) throw invalid('a span needs its `traceId` and `spanId`');
  const attributes = attributesOf(span.attributes);
  // The conventions let an event hold the messages.
  const details = listIn(span.events).find(({ name }) => name === 'gen_ai.client.inference.operation.details');
  const meaning = meaningOf({ ...attributes, ...attributesOf(details?.attributes) });
  return {
    ...meaning,
    traceId: asText(span.traceId),
    id: asText(span.spanId),
    parentId: textIn(span.parentSpanId),
    name: meaning.name ?? textIn(span.name),
    start: timeOf(Number(span.startTimeUnixNano) ? span.startTimeUnixNano : undefined),
    error: errorOf(span),
    // OpenInference keeps an app's metadata as JSON.
    labels: { ...attributes, metadata: fieldsIn(attributes.metadata) },
    resource,
  };
}

/** A request of OTLP's JSON encoding, with spans or with logs, or a trace from Tempo. */
export function readOtlp(row: Fields): Pieces | undefined {
  const { resourceSpans, batches, resourceLogs } = { ...fieldsIn(row.trace), ...row };
  if (![resourceSpans, batches, resourceLogs].some(Array.isArray)) return undefined;
  const pieces: Pieces = { shape: 'OTLP', spans: [], scores: [] };
  for (const batch of listIn(resourceSpans ?? batches)) {
    const resource = attributesOf(Object(batch.resource).attributes);
    for (const span of listIn(batch.scopeSpans ?? batch.instrumentationLibrarySpans).flatMap((scope) =>
      listIn(scope.spans),
    )) {
      pieces.spans.push(spanOf(span, resource));
      for (const { name, attributes } of listIn(span.events)) {
        if (name === evaluation) pieces.scores.push(scoreOf(attributesOf(attributes), span.traceId));
      }
    }
  }
  const logs = listIn(resourceLogs).flatMap((batch) =>
    listIn(batch.scopeLogs).flatMap((scope) => listIn(scope.logRecords)),
  );
  for (const log of logs) {
    const attributes = attributesOf(log.attributes);
    if ((log.eventName ?? attributes['event.name']) === evaluation)
      pieces.scores.push(scoreOf(attributes, log.traceId));
    else if ('gen_ai.input.messages' in attributes) pieces.spans.push(spanOf(log, {}));
  }
  return pieces;
}
