import type { Ace } from '../ace.ts';
import { callMetric, feedbackFromScore } from '../engine/assess.ts';
import { aceOn } from '../engine/create-ace.ts';
import type { Engine } from '../engine/engine.ts';
import { runHandle } from '../engine/run-handle.ts';
import { toRunRecord } from '../engine/runs-api.ts';
import { AceError } from '../errors.ts';
import type { Chain } from '../playbook/chain.ts';
import { defaultSection, render } from '../playbook/render.ts';
import type { Entry } from '../playbook/types.ts';
import { describeFailure } from '../roles/roles.ts';
import { appendStep, toText } from '../runs/trim.ts';
import type { Block, RunRecord, Step } from '../runs/types.ts';
import type { Copies } from './copies.ts';
import { Meter } from './meter.ts';
import type { EvaluateOptions, Evaluation, Example } from './types.ts';

export interface Task<Row extends Example, Output> extends EvaluateOptions<Row, Output> {
  copies: Copies;
}

/** An agent that failed leaves no run, since an outage teaches nothing. */
export interface Trial<Row extends Example, Output> {
  row: Evaluation<Row, Output>['rows'][number];
  run?: RunRecord;
}

interface Attempt<Output> {
  output: Output;
  block?: Block | undefined;
  steps?: Step[];
  instructions?: string | undefined;
}

/** Runs and scores one example. `lesson` is a reflection to try out at the end of the block. */
export async function runTrial<Row extends Example, Output>(
  task: Task<Row, Output>,
  engine: Engine,
  example: Row,
  lesson?: string,
): Promise<Trial<Row, Output>> {
  const { scope, signal } = task.copies;
  signal.throwIfAborted();
  const chain = await engine.cache.fresh(scope);
  let attempt: Attempt<Output>;
  try {
    attempt = await (task.generate ? runAgent : runGenerator)(task, { engine, chain, lesson }, example);
  } catch (cause) {
    signal.throwIfAborted();
    if (Meter.isRefusal(cause)) throw cause;
    const error = AceError.is(cause)
      ? cause
      : new AceError('model-failed', `\`generate\` failed. ${describeFailure(cause)}`, { role: 'generator', cause });
    return { row: { example, score: 0, error } };
  }

  const { output, block, steps, instructions } = attempt;
  const result = await callMetric(() => task.metric({ example, output }), engine.settings.modelTimeoutMs);
  const { score = 0, comment, source } = feedbackFromScore(result, 'metric');
  const expected = example.expected === undefined ? undefined : toText(example.expected);
  const feedback = { score, comment, expected, source };
  const run = toRunRecord(engine, { input: example.input, output, steps, instructions, feedback, scope }, block);
  return { row: { example, output, score, comment }, run };
}

interface Candidate {
  engine: Engine;
  chain: Chain;
  lesson: string | undefined;
}

async function blockFor({ engine, chain, lesson }: Candidate, input: string): Promise<Block> {
  const block = await engine.retrieval.blockFor(chain, input);
  if (lesson === undefined) return block;
  const shown = block.bulletIds.map((id) => chain.find(id) as Entry);
  const text = render([...shown, { section: defaultSection, content: lesson }]);
  return { ...block, id: crypto.randomUUID(), text };
}

async function runGenerator<Row extends Example, Output>(
  task: Task<Row, Output>,
  { engine, chain, lesson }: Candidate,
  { input }: Row,
): Promise<Attempt<Output>> {
  const block = await engine.retrieval.blockFor(chain, input);
  const bullets = block.bulletIds.map((id) => chain.bullet(chain.find(id) as Entry));
  const { instructions } = task;
  const { finalAnswer, reasoning, bulletIds } = await engine.roles.generate({ input, instructions, bullets, lesson });
  // The Generator says what it used, which spares the Reflector from guessing.
  const cited = block.bulletIds.filter((id) => bulletIds.includes(id));
  return {
    output: finalAnswer as Output,
    block: cited.length > 0 ? { ...block, id: crypto.randomUUID(), bulletIds: cited } : block,
    steps: [{ type: 'model', text: reasoning }],
    instructions,
  };
}

async function runAgent<Row extends Example, Output>(
  task: Task<Row, Output>,
  candidate: Candidate,
  example: Row,
): Promise<Attempt<Output>> {
  const { meter, signal } = task.copies;
  const blocks = new Map<string, Block>();
  const seen: Omit<Attempt<Output>, 'output'> & { steps: Step[] } = { steps: [] };
  const refuse = async (): Promise<never> => {
    throw new AceError('read-only', "A trial's `ace` takes no feedback: the `metric` gives it.");
  };
  const ace: Ace = {
    ...aceOn(candidate.engine),
    feedback: refuse,
    learn: refuse,
    close: async () => undefined,
    async startRun({ id = crypto.randomUUID(), pinTo, input, instructions }) {
      const block = blocks.get(id) ?? blocks.get(pinTo ?? '') ?? (await blockFor(candidate, toText(input)));
      blocks.set(id, block);
      seen.block ??= block;
      seen.instructions ??= instructions;
      const step = (next: Step): void => {
        // Sub-agents number their steps just as their parents do.
        seen.steps = appendStep(seen.steps, { ...next, id: `${[...blocks.keys()].indexOf(id)}:${next.id}` });
      };
      return runHandle(id, block, { step, alias: (name) => void blocks.set(name, block) }, ace.reportError);
    },
  };

  meter.admit('generator');
  try {
    const output = (await task.generate?.(example, { ace, signal })) as Output;
    if (!seen.block && candidate.engine.retrieval.visible(candidate.chain).length > 0)
      task.copies.warnOfUnusedPlaybook();
    return { ...seen, output };
  } finally {
    const turns = seen.steps.filter((step) => step.type === 'model');
    for (const [index, { usage }] of turns.entries()) meter.add('generator', index > 0 ? 1 : 0, usage);
  }
}
