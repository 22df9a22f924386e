import type { Format } from '@ace/core/formats';
import { type Command, Option } from 'commander';
import { withAce } from '../../session/with-ace.ts';
import { CliError } from '../../shared/errors.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import type { CommonOptions } from '../../shared/options.ts';
import { printJson, printResult } from '../../shared/print.ts';
import { playbookCommand } from './playbook-command.ts';

// Listed here, so that help starts without core.
const formats: Record<Format, string> = {
  ace: 'JSON that keeps everything but history and runs',
  markdown: 'a marked block for an AGENTS.md; the rest of the file stays as it is',
  reference: "the text of the paper's code, with counters",
  appworld: 'the same without counters',
  ax: "for Ax's initialPlaybook option",
  'ax-snapshot': "for Ax's load()",
  kayba: 'a Kayba skillbook of schema version 2',
  aegis: 'an Aegis export',
  'aegis-seed': 'an Aegis seed playbook',
};

export function addExportCommand(program: Command, io: Io): void {
  const table = Object.entries(formats).map(([format, use]) => `  ${format.padEnd(13)}${use}`);

  playbookCommand(
    program,
    'export',
    'write the playbook in our format or for another tool',
    'ace export --out playbook.json',
    'ace export --format markdown --out AGENTS.md',
  )
    .addOption(
      new Option('--format <format>', '(default: markdown for a .md file, or else ace)').choices(Object.keys(formats)),
    )
    .option('--out <file>', 'write here, not to standard output')
    .addHelpText('after', `\nFormats:\n${table.join('\n')}`)
    .action((options: CommonOptions & { format?: Format; out?: string }) =>
      withAce(io, options, {}, async ({ playbook }) => {
        const { out, format = /\.md$/i.test(out ?? '') ? 'markdown' : 'ace' } = options;
        const file = await playbook.export();
        // A mistyped name would otherwise replace a good file with an empty one.
        if (file.bullets.length === 0)
          throw new CliError(`Playbook "${file.name}" has no bullets in this scope. Check --name and --scope.`);

        if (out === undefined) {
          const text = (await import('@ace/core/formats')).writePlaybook(file, format);
          if (options.json && !text.startsWith('{')) printJson(io, { format, text });
          else io.stdout.write(text);
          return;
        }
        await (await import('./save-export.ts')).saveExport(io.cwd, out, file, format);
        const active = file.bullets.filter(({ status }) => status === 'active').length;
        printResult(
          io,
          options,
          { format, out, active },
          () => `Wrote ${counted(active, 'active bullet')} to ${out} in the ${format} format.`,
        );
      }),
    );
}
