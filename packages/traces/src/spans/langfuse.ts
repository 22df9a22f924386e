import type { Notes } from '../conversation.ts';
import { timeOf } from '../dates.ts';
import { asText, type Fields, fieldsIn, isBlank, isFields, keyOf, listIn, textIn, unquoted } from '../fields.ts';
import type { Pieces, Span, TraceScore } from './types.ts';

/** The table's export has a further column for each score. */
const traceFields = new Set(
  `id name timestamp projectid environment tags bookmarked release version userid sessionid public input output createdat
   updatedat metadata scores corrections latency observations htmlpath totalcost externalid`.split(/\s+/),
);

/** The API writes `traceId`, and a bulk export `trace_id`. */
const withPlainKeys = (row: Fields): Fields =>
  Object.fromEntries(Object.entries(row).map(([name, value]) => [keyOf(name), value]));

function commonOf(row: Fields): Partial<Span> {
  const { resourceAttributes, attributes, tools, ...metadata } = fieldsIn(row.metadata);
  return {
    name: textIn(row.name),
    input: unquoted(row.input),
    output: unquoted(row.output),
    tools: isBlank(row.tooldefinitions) ? tools : row.tooldefinitions,
    callId: textIn(fieldsIn(attributes)['ai.toolCall.id'] ?? fieldsIn(attributes)['gen_ai.tool.call.id']),
    userId: row.userid,
    conversationId: row.sessionid,
    // Langfuse's own `scope` names the instrumentation.
    labels: { ...fieldsIn(attributes), ...metadata, ...(fieldsIn(metadata.scope).name ? { scope: undefined } : {}) },
    resource: fieldsIn(resourceAttributes),
  };
}

const spanOf = (row: Fields): Span => ({
  ...commonOf(row),
  traceId: asText(row.traceid),
  id: asText(row.id),
  // Without a parent it hangs from its trace, which may have a row of its own.
  parentId: textIn(row.parentobservationid) ?? `trace ${row.traceid}`,
  kind: row.type === 'GENERATION' ? 'model' : row.type === 'TOOL' ? 'tool' : undefined,
  start: timeOf(row.starttime),
  error: row.level === 'ERROR' ? (textIn(row.statusmessage) ?? 'The tool failed.') : undefined,
});

function scoreOf(row: Fields): TraceScore {
  const text = textIn(row.longstringvalue) ?? textIn(row.stringvalue) ?? row.value;
  const comment = textIn(row.comment);
  const common = { id: textIn(row.id), name: asText(row.name), target: asText(row.traceid || row.sessionid), comment };
  if (row.datatype === 'CORRECTION') return { ...common, expected: text };
  if (row.datatype === 'TEXT') return { ...common, comment: textIn(text) };
  return { ...common, value: row.datatype === 'CATEGORICAL' ? text : row.value, isJudged: row.source === 'EVAL' };
}

function readTrace(given: Fields, observations: unknown, notes: Notes): Omit<Pieces, 'shape'> {
  for (const [name, value] of Object.entries(given)) {
    if (!traceFields.has(keyOf(name)) && !isBlank(value)) notes.unknown('field', name, value);
  }
  const trace = withPlainKeys(given);
  const root = {
    ...commonOf(trace),
    traceId: asText(trace.id),
    id: `trace ${trace.id}`,
    start: timeOf(trace.timestamp),
  };
  const within = (rows: unknown): Fields[] => listIn(rows).map((row) => ({ ...withPlainKeys(row), traceid: trace.id }));
  // The API's list of traces has the ids of their scores, and no more.
  if (Array.isArray(trace.scores) && typeof trace.scores[0] === 'string')
    notes.leftOut('a trace names its scores by id alone');
  return {
    spans: [root, ...within(observations).map(spanOf)],
    scores: [
      ...within(trace.scores),
      ...within(trace.corrections).map((row) => ({ ...row, datatype: 'CORRECTION' })),
    ].map(scoreOf),
  };
}

function piecesOf(given: Fields, notes: Notes): Omit<Pieces, 'shape'> | undefined {
  if (isFields(given.trace) && 'timestamp' in given.trace)
    return readTrace(given.trace, given.observations ?? given.trace.observations, notes);
  const has = (camel: string, snake: string): boolean => camel in given || snake in given;
  if (has('dataType', 'data_type') && 'name' in given) return { spans: [], scores: [scoreOf(withPlainKeys(given))] };
  if (has('traceId', 'trace_id') && has('startTime', 'start_time') && /^[A-Z]+$/.test(asText(given.type)))
    return { spans: [spanOf(withPlainKeys(given))], scores: [] };
  const isTrace = 'timestamp' in given && ('bookmarked' in given || 'htmlPath' in given || 'observations' in given);
  return isTrace ? readTrace(given, given.observations, notes) : undefined;
}

/** A downloaded trace, or a row of the API or of a bulk export: a trace, an observation or a score. */
export function readLangfuse(row: Fields, notes: Notes): Pieces | undefined {
  const pieces = piecesOf(row, notes);
  if (!pieces) return undefined;
  const isOwn = pieces.spans.length > 0 && textIn(Object(row.trace ?? row).environment)?.startsWith('langfuse-');
  if (isOwn) notes.leftOut("a row traces one of Langfuse's own evaluators");
  return { shape: 'Langfuse', ...pieces, ...(isOwn && { spans: [] }) };
}
