import { createAce, type Embedder, type EvaluateReport, type Example, evaluate, type Model, train } from '@ace/core';
import { listOf, objectOf, oneOf, text } from '../../../../packages/core/src/roles/prompts/schema.ts';
import type { Banking77 } from '../tasks/banking77.ts';
import { byNearness } from './nearest.ts';

export interface Arm {
  /** One for each test row that it was run on, from the first. */
  scores: number[];
  usage: EvaluateReport['usage'];
}

export interface Setting {
  data: Banking77;
  model: Model;
  embedder: Embedder;
  isLocal: boolean;
  /** The paper's recipe is slow: how many training and test rows it gets. */
  paperRows: readonly number[];
}

const metric = ({ example, output }: { example: Example; output: string }): boolean => output === example.expected;
const armOf = ({ rows }: Pick<EvaluateReport, 'rows'>, usage: Arm['usage']): Arm => ({
  scores: rows.map(({ score }) => score),
  usage,
});

async function nearestLabel({ data: { examples, test }, embedder }: Setting): Promise<Arm> {
  const ranked = await byNearness(embedder, examples, test);
  const scores = ranked.map(([nearest], index) => Number(nearest?.expected === test[index]?.expected));
  return { scores, usage: {} };
}

/** The training rows as they are, in the place of lessons: the same search, prompt and model. */
async function rawExamples({ data, model, embedder, isLocal }: Setting): Promise<Arm> {
  const { examples, test, instructions, choices } = data;
  const bullets = examples.map(({ input, expected }) => ({ content: `For "${input}", answer ${expected}.` }));
  const ace = createAce({
    name: 'raw-examples',
    playbook: { formatVersion: 1, bullets },
    learning: 'off',
    maxPlaybookTokens: 1_000_000,
    model,
    embedder,
    placement: 'user',
    ...(isLocal ? { prompts: 'compact', select: { maxBullets: 1 }, concurrency: 1 } : { select: { maxBullets: 10 } }),
  });
  const report = await evaluate({ ace, examples: test, instructions, choices, metric });
  return armOf(report, report.usage);
}

/** The whole playbook in the system text, the full prompts, adds only, and every row reflected on. */
async function paperRecipe({ data, model, isLocal, paperRows }: Setting): Promise<Arm> {
  const { instructions, choices } = data;
  const add = objectOf({ type: oneOf('add'), section: text, content: text });
  // A small model often never stops.
  const limit = isLocal ? { maxOutputTokens: 256 } : {};
  const ace = createAce({
    name: 'paper',
    model,
    batchSize: 1,
    successSampleRate: 1,
    trial: false,
    refine: 'lazy',
    maxPlaybookTokens: 1_000_000,
    concurrency: isLocal ? 1 : 4,
    modelTimeoutMs: 1_800_000,
    prompts: {
      generator: () => limit,
      reflector: () => limit,
      curator: ({ system }) => ({
        ...limit,
        system: `${system}\n\nUse "add" operations alone.`,
        schema: objectOf({ reasoning: text, operations: listOf(add) }),
      }),
    },
  });
  ace.on('error', ({ message }) => console.error(`  ${message}`));
  const task = { ace, instructions, choices, metric };
  // The paper keeps the last playbook unchecked.
  const trained = await train({ ...task, examples: data.examples.slice(0, paperRows[0]), publish: false });
  await ace.playbook().import(trained.playbook);
  console.error(`  It learned ${trained.bullets.length} lessons from ${trained.examplesSeen} rows.`);
  const tested = await evaluate({ ...task, examples: data.test.slice(0, paperRows[1]) });
  const named = Object.entries(tested.usage).map(([role, usage]) => [`${role} on test`, usage]);
  return armOf(tested, { ...trained.usage, ...Object.fromEntries(named) });
}

export const arms = { 'nearest-label': nearestLabel, 'raw-examples': rawExamples, paper: paperRecipe };
