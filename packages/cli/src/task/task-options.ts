import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ModelOptions } from '../shared/model-options.ts';
import { type CommonOptions, numberFrom, repeated, wholeNumber } from '../shared/options.ts';

const metrics = ['exact', 'any', 'numeric', 'list', 'command', 'judge'] as const;

/** What `train` and `eval` share. */
export interface TaskOptions extends CommonOptions, ModelOptions {
  data?: string | undefined;
  input?: string[] | undefined;
  /** `false` is `--no-expected`. */
  expected?: string | false | undefined;
  instructions?: string | undefined;
  choices?: string[] | 'auto' | undefined;
  metric?: (typeof metrics)[number] | undefined;
  tolerance?: number | undefined;
  command?: string | undefined;
  commandTimeout?: number | undefined;
  maxModelCalls?: number | undefined;
  maxModelTokens?: number | undefined;
  report?: string[] | undefined;
  fresh?: boolean | undefined;
}

function choices(value: string): string[] | 'auto' {
  if (value === 'auto') return value;
  const list = [...new Set(value.split(',').map((choice) => choice.trim()))];
  if (list.length > 1 && !list.includes('')) return list;
  throw new InvalidArgumentError('It must be auto, or two or more answers with commas between them.');
}

function report(value: string, earlier?: string[]): string[] {
  if (/\.(html|json)$/i.test(value)) return repeated(value, earlier);
  throw new InvalidArgumentError('Its name must end in .html or .json.');
}

export function addTaskOptions(command: Command): Command {
  return command
    .optionsGroup('Task options:')
    .option('--data <file>', 'the examples, as CSV, TSV, JSON or JSONL')
    .option('--input <column>', 'the column with the input; repeat it to join several', repeated)
    .option('--expected <column>', 'the column with the right answer')
    .option('--no-expected', 'take no column for the right answer')
    .option('--instructions <text>', 'the task, for the built-in agent')
    .option('--choices <a,b|auto>', 'the only answers that the built-in agent may give', choices)
    .addOption(new Option('--metric <name>', 'how answers are scored; exact by default').choices(metrics))
    .option('--tolerance <number>', 'how far off a numeric answer may be', numberFrom(0))
    .option('--command <command>', 'checks the answer on its standard input; exit code 0 is right')
    .option('--command-timeout <seconds>', 'the time limit of --command (default: 30)', numberFrom(0.1, 240))
    .optionsGroup('Run options:')
    .option('--max-model-calls <calls>', 'a budget of model calls', wholeNumber(1))
    .option('--max-model-tokens <tokens>', 'a budget of input and output tokens', wholeNumber(1))
    .option('--max-answer-tokens <tokens>', 'cuts off an agent that rambles', wholeNumber(1))
    .option('--report <file>', 'also write the report as .html or .json; may be repeated', report)
    .option('--fresh', 'start again instead of resuming an unfinished run');
}
