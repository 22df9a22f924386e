import type { TryChange, TryReport } from '@ace/core';
import { type Command, Option } from 'commander';
import type { ColumnOptions } from '../../data/columns.ts';
import { withAce } from '../../session/with-ace.ts';
import { CliError, exitCodes, usageError } from '../../shared/errors.ts';
import { counted, points, range, whole } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import { addModelOptions, type ModelOptions } from '../../shared/model-options.ts';
import { type CommonOptions, repeated, wholeNumber } from '../../shared/options.ts';
import { oneLine, printResult } from '../../shared/print.ts';
import { firstOf } from './describe.ts';
import { playbookCommand } from './playbook-command.ts';

interface TryOptions extends CommonOptions, ModelOptions, ColumnOptions {
  add?: string | undefined;
  proposal?: string | undefined;
  edit?: string | undefined;
  content?: string | undefined;
  remove?: string | undefined;
  runs?: number | undefined;
  run?: string[] | undefined;
  data?: string | undefined;
  instructions?: string | undefined;
}

const verdicts = { better: 'It helps.', worse: 'It does harm.', 'cannot tell': 'These are too few to tell.' };

function changeOf({ add, proposal, edit, content, remove }: TryOptions): TryChange {
  if (add !== undefined) return { add };
  if (proposal !== undefined) return { proposal, content };
  if (edit !== undefined && content !== undefined) return { edit, content };
  if (remove !== undefined) return { remove };
  throw usageError('Name the change to try, with --add TEXT, --proposal ID, --edit ID --content TEXT or --remove ID.');
}

function describeRow({ runId, input, before, after }: TryReport['rows'][number]): string {
  return [
    `  ${oneLine(input, 200)}${runId ? ` (run ${oneLine(runId)})` : ''}`,
    `    Before: ${before ? oneLine(before.output, 300) : '(no answer)'}`,
    `    After:  ${after ? oneLine(after.output, 300) : '(no answer)'}`,
  ].join('\n');
}

function describeReport({ rows, fixed, broken, unscored, gain, interval, verdict }: TryReport, noun: string): string {
  const scored = rows.length - unscored.length;
  const part = (title: string, indexes: number[]): string[] => {
    const lines = rows.filter((_, index) => indexes.includes(index)).map(describeRow);
    return lines.length > 0 ? [[title, ...firstOf(lines, 10, '--json lists all')].join('\n')] : [];
  };
  const isSame = fixed.length + broken.length === 0;
  const summary =
    scored === 0
      ? `Of ${counted(rows.length, noun)}, none could be answered and scored.`
      : `Of ${counted(scored, noun)}, it fixed ${whole(fixed.length)} and broke ${whole(broken.length)}: ` +
        `${points(gain)} points (95% interval ${range(interval, points)}). ${isSame ? 'It made no difference here.' : verdicts[verdict]}`;
  return [summary, ...part('Broken', broken), ...part('Fixed', fixed), ...part('Not scored', unscored)].join('\n\n');
}

export function addTryCommand(program: Command, io: Io): void {
  const command = playbookCommand(
    program,
    'try',
    'answer runs without a change and with it, and show what it fixes and breaks',
    'ace try --add "Returns are accepted for 60 days." --model openai:gpt-5-mini',
    'ace try --edit refunds-00001 --content "Returns are accepted for 90 days." --model local',
    'ace try --remove refunds-00001 --data questions.csv --model local',
  )
    .optionsGroup('The change:')
    .addOption(new Option('--add <text>', 'a new lesson').conflicts(['proposal', 'edit', 'content', 'remove']))
    .addOption(new Option('--proposal <id>', 'a proposal that waits').conflicts(['edit', 'remove']))
    .addOption(new Option('--edit <id>', 'a live lesson in other words').conflicts('remove'))
    .addOption(new Option('--content <text>', 'those words, for --edit or --proposal').conflicts('remove'))
    .option('--remove <id>', "the removal of a live lesson; the counts are kept as that lesson's effect")
    .optionsGroup('What to answer:')
    .addOption(
      new Option('--runs <count>', 'the nearest stored runs with feedback (default: 20)')
        .argParser(wholeNumber(1))
        .conflicts(['run', 'data']),
    )
    .addOption(new Option('--run <id>', 'this stored run; may be repeated').argParser(repeated).conflicts('data'))
    .option('--data <file>', 'examples in place of runs, as CSV, TSV, JSON or JSONL')
    .option('--input <column>', 'the column with the input; repeat it to join several', repeated)
    .option('--expected <column>', 'the column with the right answer')
    .option('--instructions <text>', "the agent's, for --data (default: those of the latest run with feedback)");
  addModelOptions(command, ['reflector', 'curator', 'placement']).action(async (options: TryOptions) => {
    const change = changeOf(options);
    const { readDataFile } = await import('../../data/read-examples.ts');
    const { input, expected, instructions } = options;
    const file = options.data === undefined ? undefined : await readDataFile(options.data, io, { input, expected });
    await withAce(io, options, { roles: ['trial'] }, async ({ playbook, aceOptions, loadModels }) => {
      if (file && file.columns.expected === undefined && !Object(aceOptions.trial).metric) {
        throw usageError(`Name the column of ${options.data} with the right answer with --expected.`);
      }
      await loadModels();
      const rows = file ? { examples: file.rows, instructions } : { runs: options.run ?? options.runs };
      const signal = io.interrupted();
      const draw = (line: string): unknown => io.stderr.isTTY && io.stderr.write(`\r\x1b[K${line}`);
      const report = await playbook
        .try(change, { ...rows, signal, onProgress: ({ done, total }) => draw(`Answered ${done} of ${total}`) })
        .catch((error) => Promise.reject(signal.aborted ? new CliError('Interrupted.', exitCodes.interrupted) : error))
        .finally(() => draw(''));
      printResult(io, options, report, () => describeReport(report, file ? 'example' : 'run'));
    });
  });
}
