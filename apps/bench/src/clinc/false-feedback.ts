import { writeFileSync } from 'node:fs';
import { type Ace, createAce, type EvaluateReport, evaluate, train } from '@ace/core';
import type { Models } from 'demo-kit';
import { openJournal } from '../../../../packages/cli/src/task/file-journal.ts';
import { gainInterval, mean, scoreInterval } from '../../../../packages/core/src/stats/intervals.ts';
import { withInterval } from '../baselines/compare-arms.ts';
import { byNearness } from '../baselines/nearest.ts';
import { seededRandom } from '../random.ts';
import { type Row, readClinc } from './rows.ts';

export interface FalseFeedbackOptions {
  data: string;
  /** Holds the journals. */
  cwd: string;
  test?: boolean | undefined;
  /** How many rows of each intent to learn from, and to score. */
  rows?: number[] | undefined;
  fresh?: boolean | undefined;
  /** Where to write the playbook that the true labels taught. */
  playbook?: string | undefined;
}

interface Labelled {
  input: string;
  expected: string;
}

/** The first rows of each banking intent, shuffled as traffic would be. */
function bankingRows(rows: Row[], perIntent: number | undefined): Labelled[] {
  const random = seededRandom('clinc order');
  const byIntent = Map.groupBy(
    rows.filter(({ domain }) => domain === 'banking'),
    ({ label }) => label,
  );
  return [...byIntent.values()]
    .flatMap((each) => each.slice(0, perIntent))
    .map(({ input, label }) => ({ row: { input, expected: label }, place: random() }))
    .sort((a, b) => a.place - b.place)
    .map(({ row }) => row);
}

/** Every fifth row gets another intent's label. */
export function withFalseLabels(rows: Labelled[], labels: string[]): Labelled[] {
  const random = seededRandom('clinc labels');
  return rows.map((row, index) => {
    const others = labels.filter((label) => label !== row.expected);
    return index % 5 === 4 ? { ...row, expected: others[Math.floor(random() * others.length)] as string } : row;
  });
}

/** A tie goes to the label of the nearer row. */
export async function voteOfFive(
  embedder: Pick<Models['embedder'], 'embed'>,
  taught: Labelled[],
  scored: Labelled[],
): Promise<number[]> {
  return (await byNearness(embedder, taught, scored)).map((nearest, index) => {
    const votes = Map.groupBy(nearest.slice(0, 5), ({ expected }) => expected);
    const [winners] = [...votes.values()].sort((a, b) => b.length - a.length);
    return Number(winners?.[0]?.expected === scored[index]?.expected);
  });
}

function costOf(usage: EvaluateReport['usage']): string {
  const roles = Object.values(usage);
  const [calls, tokens] = [roles.map((each) => each.calls), roles.map((each) => each.inputTokens + each.outputTokens)];
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  return `${sum(calls)} calls and ${sum(tokens)} tokens`;
}

/** How much of what true labels teach is kept when a fifth of them are false. */
export async function measureFalseFeedback(
  { label, learner: model, embedder, isLocal }: Models,
  options: FalseFeedbackOptions,
): Promise<void> {
  const { data, cwd, rows = [], fresh = false } = options;
  const parts = readClinc(data);
  const [clean, scored] = [
    bankingRows(parts.train, rows[0]),
    bankingRows(options.test ? parts.test : parts.validation, rows[1]),
  ];
  const choices = [...new Set(clean.map(({ expected }) => expected))].sort();
  const noisy = withFalseLabels(clean, choices);
  // The defaults of `ace train --model local`.
  const small = {
    prompts: 'compact',
    select: { maxBullets: 1 },
    placement: 'user',
    concurrency: 1,
    successSampleRate: 1,
  } as const;
  const aceOf = (trial: boolean, playbook: unknown = { formatVersion: 1, bullets: [] }): Ace =>
    createAce({ name: 'clinc', model, embedder, playbook, trial, learning: 'off', ...(isLocal && small) });
  const task = {
    instructions: 'Classify the message.',
    choices,
    metric: ({ example, output }: { example: Labelled; output: string }): boolean => output === example.expected,
  };
  async function scoresOf(playbook?: { bullets: { content: string }[] }): Promise<number[]> {
    const journal = openJournal(cwd, ['clinc', label, scored, playbook?.bullets.map(({ content }) => content)], fresh);
    return (await evaluate({ ...task, ace: aceOf(true, playbook), examples: scored, journal })).rows.map(
      ({ score }) => score,
    );
  }
  const show = (name: string, scores: number[], rest = ''): void =>
    console.log(`${name}: ${withInterval(mean(scores), scoreInterval(scores))}${rest}`);

  console.log(
    `${label}, learning from ${clean.length} rows and scored on ${scored.length} ${options.test ? 'test' : 'validation'} rows`,
  );
  const none = await scoresOf();
  show('No playbook', none);
  let best: number[] | undefined;
  const keptBy = (scores: number[]): string => {
    if (!best) return '';
    const losses = scores.map((score, row) => score - (best?.[row] ?? 0));
    const [low, high] = gainInterval(losses).map((loss) => 1 + loss / (mean(best ?? []) - mean(none))) as [
      number,
      number,
    ];
    return `; keeps ${withInterval(1 + mean(losses) / (mean(best) - mean(none)), [low, high])} of the gain`;
  };
  for (const [name, examples, trial] of [
    ['True labels', clean, true],
    ['A fifth false', noisy, true],
    ['A fifth false, with trial: false', noisy, false],
  ] as const) {
    const journal = openJournal(cwd, ['clinc', label, examples, trial], fresh);
    const { playbook, bullets, usage, stopReason, errors } = await train({
      ...task,
      ace: aceOf(trial),
      examples,
      journal,
      publish: false,
    });
    if (stopReason !== 'finished') throw new Error(`Training stopped early. ${errors.at(-1)?.message ?? ''}`);
    if (options.playbook && examples === clean) writeFileSync(options.playbook, JSON.stringify(playbook));
    const isFalse = ({ input, expected }: { input: string; expected?: string | undefined }): boolean =>
      !clean.some((row) => row.input === input && row.expected === expected);
    const wrong = bullets.filter(({ taughtBy }) => taughtBy.every(isFalse)).length;
    const scores = await scoresOf(playbook);
    show(
      name,
      scores,
      `${keptBy(scores)}; ${bullets.length} lessons, ${wrong} from false labels; learning took ${costOf(usage)}`,
    );
    best ??= scores;
  }
  const votes = await voteOfFive(embedder, noisy, scored);
  show('A fifth false, by a vote of the five nearest rows', votes, keptBy(votes));
}
