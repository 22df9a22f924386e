import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { type Argument, Command, type Option } from 'commander';
import { run } from '../../../../packages/cli/src/program.ts';
import { exitCodes } from '../../../../packages/cli/src/shared/errors.ts';
import type { Io } from '../../../../packages/cli/src/shared/io.ts';

/** The package keeps its program to itself, so it is caught on its way to parsing. */
async function programOfCli(): Promise<Command> {
  const { mock: parsing } = mock.method(Command.prototype, 'parseAsync', async () => undefined);
  await run([], {} as Io);
  parsing.restore();
  const program = parsing.calls[0]?.this;
  assert(program instanceof Command, 'This app and @ace/cli must use one version of commander.');
  return program;
}

function withDetails(name: string, details: Record<string, unknown>): string {
  const given = Object.entries(details).filter(([, value]) => value !== undefined);
  return [`  ${name}`, ...given.map(([key, value]) => `${key}=${JSON.stringify(value)}`)].join('  ');
}

function describeArgument(argument: Argument): string {
  const name = argument.name() + (argument.variadic ? '...' : '');
  const details = { choices: argument.argChoices, default: argument.defaultValue };
  return withDetails(argument.required ? `<${name}>` : `[${name}]`, details);
}

function describeOption({ flags, mandatory, argChoices, defaultValue, envVar }: Option): string {
  return withDetails(flags, {
    required: mandatory || undefined,
    choices: argChoices,
    default: defaultValue,
    env: envVar,
  });
}

function describeCommand(command: Command, parents: string[]): string[] {
  const path = [...parents, [command.name(), ...command.aliases()].join('|')];
  const lines = [
    path.join(' '),
    ...command.registeredArguments.map(describeArgument),
    ...command.options.map(describeOption).sort(),
  ];
  const below = command.commands.toSorted((a, b) => (a.name() < b.name() ? -1 : 1));
  return [lines.join('\n'), ...below.flatMap((each) => describeCommand(each, path))];
}

export async function commandReport(): Promise<string> {
  const commands = describeCommand(await programOfCli(), []);
  return `${[...commands, `Exit codes: ${Object.values(exitCodes).join(', ')}`].join('\n\n')}\n`;
}
