import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { addEvalCommand } from './commands/eval.ts';
import { addInitCommand } from './commands/init.ts';
import { addLearnCommand } from './commands/learn.ts';
import { addOperationsCommands } from './commands/operations/index.ts';
import { addOversightCommands } from './commands/oversight/index.ts';
import { addPlaybookCommands } from './commands/playbook/index.ts';
import { addServingCommands } from './commands/serving/index.ts';
import { addTrainCommand } from './commands/train.ts';
import { CliError, describeFailure, exitCodes } from './shared/errors.ts';
import type { Io } from './shared/io.ts';
import { note, safeText } from './shared/print.ts';

const { version } = createRequire(import.meta.url)('../package.json') as { version: string };

function createProgram(io: Io): Command {
  const program = new Command('ace')
    .description('Train, evaluate and manage the playbooks that your agents learn.')
    .version(version)
    .exitOverride()
    .configureOutput({
      writeOut: (text) => io.stdout.write(text),
      writeErr: (text) => io.stderr.write(safeText(text)),
    });
  addInitCommand(program, io);
  addTrainCommand(program, io);
  addEvalCommand(program, io);
  addLearnCommand(program, io);
  addPlaybookCommands(program, io);
  addOversightCommands(program, io);
  addServingCommands(program, io);
  addOperationsCommands(program, io);
  return program;
}

/** Resolves to the exit code, and never rejects. */
export async function run(args: readonly string[], io: Io): Promise<number> {
  try {
    await createProgram(io).parseAsync(args, { from: 'user' });
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : exitCodes.usage;
    note(io, `error: ${describeFailure(error)}`);
    return error instanceof CliError ? error.exitCode : exitCodes.failed;
  }
}
