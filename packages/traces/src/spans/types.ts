import type { Score } from '../conversation.ts';
import type { Fields } from '../fields.ts';

/** A step of a trace, in no tool's terms. Rows with the same `id` are pieces of one span. */
export interface Span {
  traceId: string;
  id: string;
  parentId?: string | undefined;
  name?: string | undefined;
  kind?: 'model' | 'tool' | undefined;
  /** In epoch milliseconds. */
  start?: number | undefined;
  input?: unknown;
  output?: unknown;
  tools?: unknown;
  error?: string | undefined;
  /** Of a tool's span, the id of the call. Of a model's, the id of its reply. */
  callId?: string | undefined;
  userId?: unknown;
  conversationId?: unknown;
  /** Its metadata or attributes, in which a tenant may be named. */
  labels?: Fields | undefined;
  /** What holds for the whole process. It is read only where an option names it. */
  resource?: Fields | undefined;
}

export interface TraceScore extends Score {
  /** The id of a trace, of a span, of a model's reply, or of a whole session. */
  target: string;
  /** A row that comes again under this id replaces the earlier one. */
  id?: string | undefined;
  /** A mean, which counts only where the single scores are missing. */
  isMean?: boolean | undefined;
}

/** What one row of an export holds. */
export interface Pieces {
  shape: string;
  spans: Span[];
  scores: TraceScore[];
}
