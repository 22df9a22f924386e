import type { Ace, AceOptions, Playbook, Scope, Store } from '@ace/core';
import type { LoadedConfig } from '../config/load-config.ts';
import type { Io } from '../shared/io.ts';
import type { ModelOptions } from '../shared/model-options.ts';
import type { CommonOptions } from '../shared/options.ts';

export interface Needs {
  /** May make a SQLite file that is not there yet. Without it, a missing file is an error. */
  create?: boolean | undefined;
  /** Needs a model for each of these roles, from the flags or the config. The command has `addModelOptions`. */
  roles?: readonly ('generator' | 'reflector' | 'curator')[] | undefined;
  /** Every write prunes to the limit. With this there is none, unless a flag or the config states it. */
  unlimited?: boolean | undefined;
  /** Beats the flags and the config. `learning` is `external` unless it is set here. A `playbook` replaces the store. */
  overrides?: Partial<AceOptions> | undefined;
}

export interface Session {
  ace: Ace;
  scope: Scope;
  /** `ace.playbook(scope)`. */
  playbook: Playbook;
  store: Store;
  /** The path or URL, password included. Absent when the config gives a store of its own. */
  storeLocation: string | undefined;
  /** What `createAce` was given. */
  aceOptions: AceOptions;
  config: LoadedConfig;
  /** Rejects if a write would prune one of these scopes, by default all, as it is over the limit already. */
  refuseOverLimit(scopes?: Scope[]): Promise<void>;
  /** Downloads and loads local models now, as that might outlast the time limit of a first call. */
  loadModels(): Promise<void>;
}

/** Opens the Ace that the flags, the environment and the config describe, and closes all of it after `work`. */
export async function withAce<Result>(
  io: Io,
  options: CommonOptions & ModelOptions,
  needs: Needs,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  // Loaded here, so that help starts without core.
  const { openSession } = await import('./open-session.ts');
  const closers: (() => unknown)[] = [];
  try {
    return await work(await openSession(io, options, needs, (close) => closers.unshift(close)));
  } finally {
    for (const close of closers) await close();
  }
}
