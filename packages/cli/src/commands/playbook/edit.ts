import type { Command } from 'commander';
import { usageError } from '../../shared/errors.ts';
import type { Io } from '../../shared/io.ts';
import type { CommonOptions } from '../../shared/options.ts';
import { readText } from '../../shared/read-text.ts';
import { applyOperations } from './apply-operations.ts';
import { seenOption } from './deciding.ts';
import { playbookCommand } from './playbook-command.ts';

type EditOptions = CommonOptions & { section?: string; locked?: boolean };

const lockHelp = 'keep learning from changing it, and always send it';

export function addEditCommands(program: Command, io: Io): void {
  const contentOf = async (text: string): Promise<string> => (text === '-' ? readText(text, io) : text);

  playbookCommand(
    program,
    'add',
    'write a lesson',
    `ace add 'Refunds over $500 need a manager.' --section Refunds --locked`,
  )
    .argument('<text>', 'the lesson, or - to read it from standard input')
    .option('--section <name>', 'its section (default: General)')
    .option('--locked', lockHelp)
    .action(async (text: string, options: EditOptions) => {
      const { section, locked = false } = options;
      await applyOperations(io, options, [{ type: 'add', content: await contentOf(text), section, locked }]);
    });

  playbookCommand(
    program,
    'edit',
    "change a lesson's text, section or lock",
    `ace edit refunds-00001 'Refunds over $750 need a manager.'`,
    'ace edit refunds-00001 --no-locked',
  )
    .argument('<id>')
    .argument('[text]', 'the new text, or - to read it from standard input')
    .option('--section <name>', 'move it to this section')
    .option('--locked', lockHelp)
    .option('--no-locked', 'let learning change it again')
    .addOption(seenOption('`ace why`'))
    .action(async (id: string, text: string | undefined, options: EditOptions) => {
      const { section, locked } = options;
      const fields = {
        ...(text !== undefined && { content: await contentOf(text) }),
        ...(section !== undefined && { section }),
        ...(locked !== undefined && { locked }),
      };
      if (Object.keys(fields).length === 0) throw usageError('Give the new text, --section, --locked or --no-locked.');
      await applyOperations(io, options, [{ type: 'update', id, ...fields }]);
    });

  playbookCommand(
    program,
    'retire',
    'take lessons out of the block, without deleting them',
    `ace retire refunds-00001 --reason 'The policy ended.'`,
  )
    .argument('<id...>')
    .option('--reason <text>', 'why, for the history')
    .option('--superseded-by <id>', 'the lesson that replaces it')
    .addOption(seenOption('`ace why` or `ace conflicts`'))
    .action((ids: string[], options: CommonOptions & { reason?: string; supersededBy?: string }) => {
      const { reason, supersededBy } = options;
      const details = { ...(reason !== undefined && { reason }), ...(supersededBy !== undefined && { supersededBy }) };
      return applyOperations(
        io,
        options,
        ids.map((id) => ({ type: 'retire', id, ...details })),
      );
    });

  playbookCommand(program, 'restore', 'put retired lessons back', 'ace restore refunds-00001')
    .argument('<id...>')
    .addOption(seenOption('`ace why`'))
    .action((ids: string[], options: CommonOptions) =>
      applyOperations(
        io,
        options,
        ids.map((id) => ({ type: 'restore', id })),
      ),
    );
}
