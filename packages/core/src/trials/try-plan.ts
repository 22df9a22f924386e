import * as z from 'zod/mini';
import { AceError } from '../errors.ts';
import type { Chain } from '../playbook/chain.ts';
import { targetsOf } from '../playbook/merge.ts';
import { contentSchema } from '../playbook/operation-schema.ts';
import { nameSchema } from '../playbook/scope.ts';
import type { Entry, Scope } from '../playbook/types.ts';
import { contentOf, sectionOf } from '../review/proposal-record.ts';
import type { Proposals } from '../review/proposals.ts';
import { blankRun } from '../runs/record.ts';
import { toText } from '../runs/text.ts';
import { contextsOf } from '../search/ranking.ts';
import type { Settings } from '../settings.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import { countSchema, validate } from '../validate.ts';
import type { TriedChange } from './change.ts';
import type { Examiner } from './examiner.ts';
import type { KnownRuns } from './known-runs.ts';
import type { KnownRun } from './standard.ts';
import type { TryChange, TryOptions } from './try-types.ts';

export interface PlanParts {
  cache: PlaybookCache;
  proposals: Proposals;
  examiner: Examiner;
  knownRuns(scope: Scope): KnownRuns;
  settings: Pick<Settings, 'model' | 'generator' | 'reflector' | 'trialAgent'>;
}

interface Resolved {
  change: TriedChange;
  /** The runs that it came from, which are the first to be answered. */
  sourceIds: string[];
  /** The lesson whose removal is tried. */
  removed?: Entry;
  /** Its text is sent whatever `select` makes of it, as a locked lesson's is. */
  isForced?: boolean;
}

export interface TryPlan extends Resolved {
  chain: Chain;
  cases: KnownRun[];
}

const defaultRuns = 20;
const maxRows = 1000;

const changeSchema = z.union(
  [
    z.strictObject({ add: contentSchema }),
    z.strictObject({ proposal: nameSchema, content: z.optional(contentSchema) }),
    z.strictObject({ edit: nameSchema, content: contentSchema }),
    z.strictObject({ remove: nameSchema }),
  ],
  'must be one of { add: text }, { proposal: id }, { edit: id, content: text } and { remove: id }',
);
const exampleSchema = z.object({ input: z.string(), expected: z.optional(z.unknown()) });
const optionsSchema = z
  .strictObject({
    runs: z.optional(
      z.union(
        [countSchema.check(z.maximum(maxRows)), z.array(nameSchema).check(z.minLength(1), z.maxLength(maxRows))],
        `must be a number up to ${maxRows}, or a list of run ids`,
      ),
    ),
    examples: z.optional(z.array(exampleSchema).check(z.minLength(1), z.maxLength(maxRows))),
    instructions: z.optional(z.string()),
    signal: z.optional(z.instanceof(AbortSignal)),
    onProgress: z.optional(z.custom((value) => typeof value === 'function', 'must be a function')),
  })
  .check(z.refine(({ runs, examples }) => runs === undefined || !examples, 'It takes `runs` or `examples`, not both'));

async function resolve({ proposals }: PlanParts, chain: Chain, given: TryChange): Promise<Resolved> {
  const live = (id: string): Entry => {
    if (chain.isActive(id)) return chain.find(id) as Entry;
    throw new AceError('not-found', `No live lesson has the id ${id}.`);
  };
  if ('add' in given) return { change: { content: given.add, removedIds: [] }, sourceIds: [] };
  if ('remove' in given) {
    const removed = live(given.remove);
    return { change: { removedIds: [removed.id] }, sourceIds: removed.sources, removed };
  }
  if ('edit' in given) {
    const entry = live(given.edit);
    const { id, section, sources, locked } = entry;
    const change = { content: given.content, section, contexts: contextsOf(entry), removedIds: [id] };
    return { change, sourceIds: sources, isForced: locked };
  }
  const { record } = (await proposals.find(chain.scope, given.proposal)) ?? {};
  if (!record) throw new AceError('not-found', `This scope has no proposal with the id ${given.proposal}.`);
  const { operation, runIds } = record;
  if (given.content !== undefined && contentOf(operation) === undefined) {
    throw new AceError('invalid-input', 'This proposal has no text to edit.');
  }
  const [target] = targetsOf(operation);
  const proposed =
    operation.type === 'retire' ? undefined : (contentOf(operation) ?? chain.find(target ?? '')?.content);
  const change = {
    content: given.content ?? proposed,
    section: sectionOf(operation),
    removedIds: targetsOf(operation),
  };
  return { change, sourceIds: runIds };
}

async function storedRuns(
  { examiner, knownRuns }: PlanParts,
  chain: Chain,
  runs: number | string[],
  { change, sourceIds }: Resolved,
): Promise<KnownRun[]> {
  const known = knownRuns(chain.scope);
  if (typeof runs === 'number') {
    const text = change.content ?? chain.find(change.removedIds[0] ?? '')?.content ?? '';
    const sources = await Promise.all(sourceIds.slice(0, runs).map((id) => known.read(id)));
    const isWorthIt = ({ run, standard }: KnownRun): boolean =>
      !sourceIds.includes(run.id) && examiner.canScore(run, standard);
    return [...sources.filter((each) => each !== undefined), ...(await known.near(text, isWorthIt, runs))].slice(
      0,
      runs,
    );
  }
  return Promise.all(
    [...new Set(runs)].map(async (id) => {
      const found = await known.read(id);
      if (!found) throw new AceError('not-found', `This scope has no run ${id} with feedback or a tool error.`);
      return found;
    }),
  );
}

function asKnownRun(
  scope: Scope,
  { input, expected }: z.output<typeof exampleSchema>,
  index: number,
  instructions?: string,
): KnownRun {
  const text = expected === undefined ? undefined : toText(expected);
  const blank = blankRun(scope, `example-${index}`);
  const feedback = text === undefined ? [] : [{ expected: text, source: 'user', createdAt: blank.createdAt }];
  return {
    run: { ...blank, input, instructions, feedback },
    standard: text === undefined ? { kind: 'score', text: '' } : { kind: 'expected', text },
  };
}

/** What would be answered. It refuses, before any model call, what cannot be tried. */
export async function planTry(parts: PlanParts, scope: Scope, given: TryChange, options: TryOptions): Promise<TryPlan> {
  const wanted = validate(changeSchema, given, 'The change');
  const { runs = defaultRuns, examples, instructions } = validate(optionsSchema, options, 'The options of try');
  const chain = await parts.cache.fresh(scope);
  const resolved = await resolve(parts, chain, wanted);
  const { model, generator, reflector, trialAgent } = parts.settings;
  if (!(model ?? generator ?? reflector ?? trialAgent)) {
    const cure = 'Pass `model` to createAce, or start the `ace` command with --model.';
    throw new AceError('invalid-input', `There is no model to answer the runs again. ${cure}`);
  }
  const system = examples && (instructions ?? (await parts.knownRuns(scope).all())[0]?.run.instructions);
  const cases =
    examples?.map((each, index) => asKnownRun(scope, each, index, system)) ??
    (await storedRuns(parts, chain, runs, resolved));
  if (cases.length > 0) return { ...resolved, chain, cases };
  const need = 'It takes one whose feedback approved the answer or said what was right.';
  throw new AceError('not-found', `This scope has no stored run to try it on. ${need}`);
}
