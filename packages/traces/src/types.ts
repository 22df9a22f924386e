import type { RecordedRun, Scope } from '@ace/core';

/** A score's worst and best number, or all its labels from worst to best. */
export type Scale = readonly (number | string | boolean)[];

/** A field is named by its key or its path, such as `meta.tenant`. Case, spaces, `_` and `-` do not count. */
export interface TraceOptions {
  /** The field with the list of messages. */
  messages?: string | undefined;
  /** The fields with the question and the answer, where there is no such list. */
  input?: string | undefined;
  output?: string | undefined;
  /** The field with the answer that would have been right. */
  expected?: string | undefined;
  /** The field with a person's remark. Without a score, it counts as a correction. */
  comment?: string | undefined;
  /** In a trace, these two name a key of its metadata or an attribute of its spans. */
  userField?: string | undefined;
  scopeField?: string | undefined;
  dateField?: string | undefined;
  /** The field with the id of a ticket or conversation, by which it is known in a later export. */
  idField?: string | undefined;
  /** By the score's name or field, such as `{ stars: [1, 5], toxicity: [1, 0], thumb: ['down', 'up'] }`. */
  scores?: Record<string, Scale> | undefined;
  /** The fields, scores and kinds of part to leave unread. Any other that is unknown is refused. */
  ignore?: readonly string[] | undefined;
  /** The scope of the conversations that name none. */
  scope?: Scope | undefined;
  /** The feedback is your staff's word, and not your users'. */
  trusted?: boolean | undefined;
  /** Makes the reading reject with the signal's reason. */
  signal?: AbortSignal | undefined;
}

/** How often something occurs in the files, and with which values. */
export interface Tally {
  name: string;
  count: number;
  /** Where it first stands, such as `line 3`. */
  place: string;
  /** Its lowest and highest number. */
  range?: [number, number] | undefined;
  /** Of a score, the first few values that are no numbers. */
  labels?: string[] | undefined;
}

export interface TraceSummary {
  /** How many conversations had each shape, such as `OpenAI chat` or `Langfuse`. */
  shapes: Record<string, number>;
  conversations: number;
  /** The users' messages. */
  turns: number;
  toolCalls: number;
  toolErrors: number;
  /** With their values as the files have them. */
  scores: Tally[];
  dates?: { first: string; last: string } | undefined;
  users: number;
  scopes: number;
  /** What `ignore` names, and what is unknown. */
  unread: Tally[];
  /** What holds nothing to learn from, named by the reason. */
  leftOut: Tally[];
}

export interface PlacedRun {
  place: string;
  run: RecordedRun & { id: string };
}

/** Each iteration reads the files again. If there are `problems`, it throws them before it gives any run. */
export interface Traces extends AsyncIterable<RecordedRun> {
  summary: TraceSummary;
  /** The bad lines, and what is unknown, each with its remedy. */
  problems: string[];
  /** The same runs, each with its place in the files. */
  withPlaces(): AsyncIterable<PlacedRun>;
}
