import { setTimeout } from 'node:timers/promises';
import type { RunRecord, Store } from '@ace/core';

/** A store whose calls are counted, and can be made to wait. */
export class WatchedStore {
  readonly store: Store;
  calls = 0;
  callsInFlight = 0;
  endedRuns = 0;
  /** No call starts before this resolves. */
  gate: Promise<void> | undefined;

  constructor(store: Store) {
    this.store = new Proxy(store, {
      get: (_, name) => {
        const member: unknown = Reflect.get(store, name);
        if (typeof member !== 'function') return member;
        return async (...parameters: unknown[]) => {
          this.calls += 1;
          this.callsInFlight += 1;
          try {
            if (this.gate) await this.gate;
            return await member.apply(store, parameters);
          } finally {
            this.callsInFlight -= 1;
            if (name === 'writeRun' && (parameters[1] as RunRecord).outcome === 'completed') this.endedRuns += 1;
          }
        };
      },
    });
  }

  /** Waits until that many runs have been stored in all, and the store is idle. */
  async settle(endedRuns: number): Promise<void> {
    const deadline = Date.now() + 30_000;
    do {
      if (Date.now() > deadline) throw new Error('A run was never stored.');
      await setTimeout(2);
    } while (this.endedRuns < endedRuns || this.callsInFlight > 0);
  }
}
