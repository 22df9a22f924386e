import { Engine } from '../engine/engine.ts';
import { AceError } from '../errors.ts';
import { Chain } from '../playbook/chain.ts';
import { PlaybookState } from '../playbook/state.ts';
import type { Scope } from '../playbook/types.ts';
import { memoryStore } from '../store/memory-store.ts';
import type { Store } from '../store/store.ts';
import { Meter } from './meter.ts';

/** A chain as it is now, which later commits leave alone. */
export function snapshotOf(chain: Chain): Chain {
  const copy = (state: PlaybookState): PlaybookState => {
    const frozen = new PlaybookState(state.scope);
    frozen.advance({ version: state.version, revision: state.revision, entries: [...state.entries.values()] });
    return frozen;
  };
  return new Chain(chain.ancestors.map(copy), copy(chain.state));
}

/** Makes engines that work on copies of a playbook. They read from the real store and never write to it. */
export class Copies {
  readonly meter = new Meter();
  readonly real: Engine;
  readonly scope: Scope;
  readonly signal: AbortSignal;
  readonly #vectors = memoryStore();
  #hasWarned = false;

  constructor(real: Engine, scope: Scope, signal: AbortSignal = new AbortController().signal) {
    this.real = real;
    this.scope = scope;
    this.signal = signal;
  }

  warnOfUnusedPlaybook(): void {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    const message = '`generate` did not use the playbook on trial. Build its adapter on the `ace` that it is given.';
    this.real.events.report(new AceError('invalid-input', message));
  }

  async engineOn(snapshot: Chain): Promise<Engine> {
    const { settings, events, store: realStore } = this.real;
    const store: Store = {
      ...memoryStore({ maxRuns: Number.POSITIVE_INFINITY }),
      readVectors: async (...query) => [
        ...(await realStore.readVectors(...query)),
        ...(await this.#vectors.readVectors(...query)),
      ],
      writeVectors: this.#vectors.writeVectors,
    };
    await store.reserveNumbers(settings.name, (await realStore.reserveNumbers(settings.name, 0)) - 1);
    for (const { scope, revision, entries } of [...snapshot.ancestors, snapshot.state]) {
      const createdAt = new Date().toISOString();
      await store.commit(
        { name: settings.name, scope },
        {
          expectedVersion: 0,
          entries: [...entries.values()],
          revision: { scope, revision, source: 'imported', runIds: [], changes: [], createdAt },
          votes: [],
          withdrawnVotes: [],
          runs: [],
        },
      );
    }

    const engine = new Engine(
      {
        ...settings,
        learning: 'external',
        metric: undefined,
        judge: undefined,
        waitUntil: undefined,
        onModelCall: (call) => {
          this.meter.add(call.request.role, 0, call.reply?.usage);
          return settings.onModelCall?.(call);
        },
      },
      store,
      { signal: this.signal, beforeCall: (role) => this.meter.admit(role) },
    );
    engine.events.on('error', (error) => Meter.isRefusal(error) || this.signal.aborted || events.report(error));
    return engine;
  }
}
