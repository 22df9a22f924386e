/** A new lesson, a proposal (with `content`, in other words), a live lesson's new text, or its removal. */
export type TryChange =
  | { add: string }
  | { proposal: string; content?: string | undefined }
  | { edit: string; content: string }
  | { remove: string };

export interface TryOptions {
  /** Ids, or how many of the nearest to take. Default 20. */
  runs?: number | string[] | undefined;
  examples?: readonly { input: string; expected?: unknown }[] | undefined;
  /** For `examples`. By default, those of the latest run with feedback. */
  instructions?: string | undefined;
  /** Aborts the model calls in flight, and starts no more. `try` rejects with its reason. */
  signal?: AbortSignal | undefined;
  /** Called before the first model call, and then as each row has both its answers. */
  onProgress?: ((progress: { done: number; total: number }) => void) | undefined;
}

/** The paired effect of a change. */
export interface TryReport {
  /** A side is absent if it could not be answered, and its `passes` if nothing could tell. */
  rows: {
    /** Absent for an example. */
    runId?: string | undefined;
    input: string;
    before: { output: string; passes: boolean | undefined } | undefined;
    after: { output: string; passes: boolean | undefined } | undefined;
  }[];
  /** Indexes of rows. Those that are `unscored` count for nothing below. */
  fixed: number[];
  broken: number[];
  unscored: number[];
  /** The change in the share that passes, and its 95% interval. */
  gain: number;
  interval: [number, number];
  verdict: 'better' | 'worse' | 'cannot tell';
}

/** About what the answers of a `try` will cost. A judge's calls, and replies after a tool's result, come on top. */
export interface TryEstimate {
  runs: number;
  calls: number;
  tokens: number;
}
