import { type Command, InvalidArgumentError } from 'commander';
import type { Io } from '../shared/io.ts';
import { addModelOptions } from '../shared/model-options.ts';
import { addCommonOptions, addExamples } from '../shared/options.ts';
import type { LearnOptions } from '../transcripts/run-learning.ts';

function score(value: string, earlier: Record<string, string[]> = {}): Record<string, string[]> {
  const [, name, scale] = /^(.+)=(.+\.\..+)$/.exec(value) ?? [];
  if (name && scale) return { ...earlier, [name]: scale.split('..') };
  throw new InvalidArgumentError('Write it as NAME=WORST..BEST, such as stars=1..5, toxicity=1..0 or thumb=down..up.');
}

const names = (value: string, earlier: string[] = []): string[] => [...earlier, ...value.split(',')];

export function addLearnCommand(program: Command, io: Io): void {
  const command = program
    .command('learn')
    .description('learn from recorded conversations and traces, and their scores')
    .argument('<files...>', 'JSON or JSONL of messages, or from Langfuse, LangSmith or OTLP; - is standard input')
    .option('--dry-run', 'show what was read and what learning would cost; needs no model, and stores nothing')
    .option('--trusted', "the scores and comments are your staff's, so their lessons go live for the whole scope")
    .option('--score <name=worst..best>', 'a score and its scale, such as toxicity=1..0; may be repeated', score)
    .option('--ignore <names>', 'fields, scores or kinds of part to leave unread, with commas between', names)
    .optionsGroup('Fields of your own file:')
    .option('--messages <field>', 'the list of messages')
    .option('--input <field>', 'the question, where there is no such list')
    .option('--output <field>', "the agent's answer")
    .option('--expected <field>', 'the right answer')
    .option('--comment <field>', "a person's remark or correction")
    .option('--user-field <field>', "the user's id; in a trace, a key of its metadata")
    .option('--scope-field <field>', 'the tenant; in a trace, a key of its metadata')
    .option('--date-field <field>', 'when it happened')
    .option('--id-field <field>', 'the id of the ticket or conversation, so that it counts once as it grows');
  addCommonOptions(addModelOptions(command, ['placement']));
  addExamples(
    command,
    'ace learn traces.jsonl --dry-run',
    'ace learn traces.jsonl --score stars=1..5 --name support --model openai:gpt-5-mini',
  ).action(async (files: string[], options: LearnOptions) =>
    (await import('../transcripts/run-learning.ts')).runLearning(io, files, options),
  );
}
