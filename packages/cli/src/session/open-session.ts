import { type Ace, type AceOptions, createAce, memoryStore, type Playbook, type Scope, type Store } from '@ace/core';
import { overridePolicy, type Policy } from '@ace/core/inspect';
import { type LoadedConfig, loadConfig } from '../config/load-config.ts';
import { usageError } from '../shared/errors.ts';
import type { Io } from '../shared/io.ts';
import { type ModelOptions, modelRoles, smallModelDefaults } from '../shared/model-options.ts';
import type { CommonOptions } from '../shared/options.ts';
import { note } from '../shared/print.ts';
import { type Models, openModels } from './open-models.ts';
import { openStore } from './open-store.ts';

export interface Needs {
  /** May make a SQLite file that is not there yet. Without it, a missing file is an error. `in memory` leaves no file. */
  create?: boolean | 'in memory' | undefined;
  /** Needs a model for each of these roles, from the flags or the config. The command has `addModelOptions`. */
  roles?: readonly ('generator' | 'reflector' | 'curator' | 'trial')[] | undefined;
  /** The playbook's name, where no flag, variable or config gives one. */
  defaultName?: string | undefined;
  /** Holds for this command alone. Unlike an option, it is not stored with the playbook. */
  policy?: Partial<Policy> | undefined;
  /** Beats the flags and the config. `learning` is `external` unless it is set here. A `playbook` replaces the store. */
  overrides?: Partial<AceOptions> | undefined;
}

export interface Session {
  ace: Ace;
  scope: Scope;
  /** False where the root is only the default. */
  isScopeNamed: boolean;
  /** `ace.playbook(scope)`. */
  playbook: Playbook;
  store: Store;
  /** The path or URL, password included. Absent when the config gives a store of its own. */
  storeLocation: string | undefined;
  /** What `createAce` was given. */
  aceOptions: AceOptions;
  config: LoadedConfig;
  /** Another `Ace` like the session's, which the caller listens to and closes. */
  createAce(changes?: Partial<AceOptions>): Ace;
  /** Downloads and loads local models now, as that might outlast the time limit of a first call. */
  loadModels(): Promise<void>;
}

type Tuning = Omit<AceOptions, 'name'>;

const hasSmallModel = ({ model, generator }: ModelOptions): boolean => !!(model ?? generator)?.startsWith('local:');

async function tuningOf(options: ModelOptions, configured: Tuning, models: Models): Promise<Tuning> {
  const { embedder, ...small } = smallModelDefaults;
  const isSmall = hasSmallModel(options);
  const tuning: Tuning = { ...(isSmall && small), ...configured, ...models.chosen };

  if (options.embedder === 'none') tuning.embedder = undefined;
  else if (isSmall) tuning.embedder ??= await models.openEmbedder(embedder);
  if (isSmall && typeof tuning.prompts === 'object') tuning.prompts = { base: small.prompts, ...tuning.prompts };
  if (options.prompts) {
    tuning.prompts =
      typeof tuning.prompts === 'object' ? { ...tuning.prompts, base: options.prompts } : options.prompts;
  }
  if (options.select) tuning.select = options.select === 'all' ? undefined : { maxBullets: options.select };
  if (options.placement) tuning.placement = options.placement;
  if (options.concurrency) tuning.concurrency = options.concurrency;
  for (const role of modelRoles) tuning[role] &&= models.limited(tuning[role]);
  return tuning;
}

export async function openSession(
  io: Io,
  options: CommonOptions & ModelOptions,
  needs: Needs,
  onClose: (close: () => unknown) => void,
): Promise<Session> {
  const models = await openModels(options);
  onClose(models.close);
  const config = await loadConfig(options.config, io.cwd, models.chosen);
  const tuning = await tuningOf(options, config.ace, models);

  const filling = {
    ...tuning,
    generator: tuning.generator ?? config.task.generate,
    trial: tuning.generator ?? tuning.reflector ?? Object(tuning.trial).generate,
  };
  const unfilled = needs.roles?.find((role) => !(filling[role] ?? tuning.model));
  if (unfilled) {
    const remedy = 'Pass --model openai:ID, anthropic:ID or local, or set `model` in ace.config.ts.';
    throw usageError(`There is no model for the ${unfilled}. ${remedy}`);
  }

  const hasFile = needs.overrides?.playbook !== undefined;
  const source = hasFile ? memoryStore() : (options.store ?? config.store ?? 'ace.db');
  const store = typeof source === 'string' ? await openStore(source, io.cwd, needs.create ?? false) : source;
  onClose(() => store.close());

  const aceOptions: AceOptions = {
    ...tuning,
    name: options.name ?? config.name ?? needs.defaultName ?? 'default',
    store: hasFile ? undefined : store,
    learning: 'external',
    ...needs.overrides,
  };
  // A small model learns from every success, which costs nothing here but would in the app.
  const learnsAll = hasSmallModel(options) && tuning.successSampleRate === undefined;
  function create(changes?: Partial<AceOptions>): Ace {
    const made = createAce({ ...aceOptions, ...changes });
    overridePolicy(made, { ...(learnsAll && { successSampleRate: 1 }), ...needs.policy });
    return made;
  }
  const ace = create();
  onClose(() => aceOptions.scheduler?.close());
  onClose(() => ace.close());
  ace.on('error', (error) => note(io, `warning: ${error.message}`));

  const scope = options.scope ?? config.scope ?? [];
  const storeLocation = typeof source === 'string' ? source : undefined;
  return {
    ace,
    scope,
    isScopeNamed: (options.scope ?? config.scope) !== undefined,
    playbook: ace.playbook(scope),
    store,
    storeLocation,
    aceOptions,
    config,
    createAce: create,
    loadModels: models.load,
  };
}
