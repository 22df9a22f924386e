import { type Command, Option } from 'commander';
import { addCommonOptions, addExamples, type CommonOptions, wholeNumber } from '../../shared/options.ts';

export interface LimitOptions extends CommonOptions {
  maxPlaybookTokens?: number | undefined;
}

export function playbookCommand(program: Command, name: string, description: string, ...examples: string[]): Command {
  const command = program.command(name).description(description).helpGroup('Playbook commands:');
  return addExamples(addCommonOptions(command), ...examples);
}

export function limitOption(description: string): Option {
  return new Option('--max-playbook-tokens <n>', description).argParser(wholeNumber(1));
}
