/** A lesson that was relevant to a run, and that `select` left out. */
export interface PassedOver {
  hash: number;
  cut: 'ranked-low' | 'token-budget' | 'exception';
  /** From 1, among the relevant lessons that are not locked. One that an exception keeps out has none. */
  rank?: number | undefined;
}

/** What `select` did for a run. */
export interface SelectionRecord {
  /** The most relevant few of those that it left out. */
  passedOver: PassedOver[];
  /** Other relevant lessons came after those. Otherwise, all the rest were under the floor. */
  hasMore?: boolean | undefined;
  /** The embedder failed or was late, so words alone decided. */
  isByWords?: boolean | undefined;
}

/**
 * What only the moment of serving can tell of the lessons that a run was not sent. The history tells the rest. A
 * lesson is named by the hash of its id, since an id holds a word of its section and `forget` does not come here.
 */
export interface Serving {
  /** Why it had no block. `unpinned`: its conversation had to keep one that is not stored. */
  withheld?: 'recorded' | 'unpinned' | 'forgotten' | undefined;
  /** In epoch milliseconds. A run's `createdAt` is that of its first write, which comes after the reply. */
  at?: number | undefined;
  /** Those that its block was made from, from the root down. */
  revisions?: number[] | undefined;
  /** The store had failed or was late, so those may have been out of date. */
  isBehind?: boolean | undefined;
  /** The run whose block it had to repeat. */
  keptFrom?: string | undefined;
  selection?: SelectionRecord | undefined;
  /** Taken out of its block, because `forget` was erasing them. */
  forgotten?: number[] | undefined;
  /** If its user had lessons of their own: how many it was sent, and which a shared lesson outranked. */
  own?: { sent: number; outranked: number[] } | undefined;
  /** The store did not give its user's own lessons in time. */
  isOwnLate?: boolean | undefined;
}
