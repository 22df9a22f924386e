import { timeOf } from '../dates.ts';
import { asText, type Fields, fieldsIn, invalid, isFields, listIn, textIn } from '../fields.ts';
import type { Pieces, Span, TraceScore } from './types.ts';

const shape = 'LangSmith';

/** LangSmith stores only objects, so it puts any other value under one key. */
function unwrapped(value: unknown): unknown {
  const [only, ...others] = isFields(value) ? Object.entries(value) : [];
  return only && others.length === 0 && /^(?:in|out)puts?$/.test(only[0]) ? only[1] : value;
}

function errorOf({ error }: Fields): string | undefined {
  const [message] = textIn(error)?.split(/\s*Traceback \(most recent call last\)|\n\n/) ?? [];
  // LangGraph pauses and hands over by throwing.
  return message && !/^(?:GraphInterrupt|NodeInterrupt|ParentCommand)|\bGraphInterrupt:/.test(asText(error))
    ? message
    : undefined;
}

function spanOf(run: Fields, parent: Span | undefined): Span {
  const extra = fieldsIn(run.extra);
  const labels = fieldsIn(extra.metadata ?? run.metadata);
  const parentId = textIn(run.parent_run_id) ?? parent?.id;
  const root = textIn(run.dotted_order)?.split('.')[0]?.split('Z')[1];
  const traceId = textIn(run.trace_id) ?? root ?? parent?.traceId ?? (parentId ? undefined : textIn(run.id));
  if (!traceId || !run.id) throw invalid('a LangSmith run needs its `id` and `trace_id`');
  return {
    traceId,
    id: asText(run.id),
    parentId,
    name: textIn(run.name),
    kind: run.run_type === 'llm' ? 'model' : run.run_type === 'tool' ? 'tool' : undefined,
    start: timeOf(run.start_time),
    input: unwrapped(fieldsIn(run.inputs)),
    output: unwrapped(fieldsIn(run.outputs)),
    tools: fieldsIn(extra.invocation_params).tools ?? fieldsIn(run.inputs).tools,
    error: errorOf(run),
    callId: textIn(extra.tool_call_id),
    userId: labels.user_id ?? labels.userId,
    // A run's own `session_id` is its project's.
    conversationId: labels.thread_id ?? labels.session_id ?? labels.conversation_id,
    labels,
  };
}

const scoreOf = (row: Fields): TraceScore => ({
  id: textIn(row.id),
  target: asText(row.run_id ?? row.trace_id),
  name: asText(row.key),
  value: row.score ?? row.value,
  comment: textIn(row.comment),
  expected: unwrapped(row.correction) ?? undefined,
  isJudged: /^(?:model|auto_eval)$/.test(Object(row.feedback_source).type),
});

function meansOf(run: Fields): TraceScore[] {
  return Object.entries(fieldsIn(run.feedback_stats)).flatMap(([name, stats]) => {
    const { avg, values } = fieldsIn(stats);
    const given = avg === null || avg === undefined ? Object.keys(fieldsIn(values)) : [avg];
    return given.map((value) => ({ target: asText(run.id), name, value, isMean: true }));
  });
}

function readRun(run: Fields, parent?: Span): Pieces {
  const span = spanOf(run, parent);
  const children = listIn(run.child_runs).map((child) => readRun(child, span));
  return {
    shape,
    spans: [span, ...children.flatMap(({ spans }) => spans)],
    scores: [...meansOf(run), ...children.flatMap(({ scores }) => scores)],
  };
}

/** A run, the `post` or `patch` half of one, or feedback. */
export function readLangSmith(row: Fields): Pieces | undefined {
  if ('run_type' in row || 'dotted_order' in row) return readRun(row);
  return 'key' in row && 'run_id' in row ? { shape, spans: [], scores: [scoreOf(row)] } : undefined;
}
