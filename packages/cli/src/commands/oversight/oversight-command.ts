import type { Scope } from '@ace/core';
import type { Command } from 'commander';
import { addCommonOptions, addExamples } from '../../shared/options.ts';
import { oneLine, scopeText } from '../../shared/print.ts';

export function oversightCommand(program: Command, name: string, description: string, ...examples: string[]): Command {
  const command = program.command(name).description(description).helpGroup('Oversight commands:');
  return addExamples(addCommonOptions(command), ...examples);
}

/** Says what was looked at, since a wrong `--name` or a scope from the environment gives an empty answer too. */
export function within(name: string, scope: Scope): string {
  return `"${oneLine(name)}", ${scope.length > 0 ? `in the scope ${scopeText(scope)} and below` : 'in all scopes'}`;
}
