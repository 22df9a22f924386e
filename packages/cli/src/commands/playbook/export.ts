import { basename } from 'node:path';
import type { Format } from '@ace/core/formats';
import { type Command, Option } from 'commander';
import type { Session } from '../../session/open-session.ts';
import { withAce } from '../../session/with-ace.ts';
import { CliError, usageError } from '../../shared/errors.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import type { CommonOptions } from '../../shared/options.ts';
import { note, printJson, printResult } from '../../shared/print.ts';
import { playbookCommand } from './playbook-command.ts';

// Listed here, so that help starts without core.
const formats: Record<Format, string> = {
  ace: 'JSON that keeps everything but history and runs',
  markdown: 'a marked block for an AGENTS.md; the rest of the file stays as it is',
  skill: "an Agent Skill's SKILL.md, with the same block",
  reference: "the text of the paper's code, with counters",
  appworld: 'the same without counters',
  ax: "for Ax's initialPlaybook option",
  'ax-snapshot': "for Ax's load()",
  kayba: 'a Kayba skillbook of schema version 2',
  aegis: 'an Aegis export',
  'aegis-seed': 'an Aegis seed playbook',
};

interface ExportOptions extends CommonOptions {
  format?: Format | undefined;
  out?: string | undefined;
  all?: boolean | undefined;
}

const formatFor = (out = ''): Format => {
  if (basename(out) === 'SKILL.md') return 'skill';
  return /\.md$/i.test(out) ? 'markdown' : 'ace';
};

async function exportScope(io: Io, options: ExportOptions, { playbook }: Session): Promise<void> {
  const { out, format = formatFor(out) } = options;
  const file = await playbook.export();
  // A mistyped name would otherwise replace a good file with an empty one.
  if (file.bullets.length === 0)
    throw new CliError(
      `Playbook "${file.name}" has no lessons in this scope. Check --name and --scope, or pass --all.`,
    );

  if (out === undefined) {
    const text = (await import('@ace/core/formats')).writePlaybook(file, format);
    if (options.json && !text.startsWith('{')) printJson(io, { format, text });
    else io.stdout.write(text);
    return;
  }
  const text = await (await import('./save-export.ts')).saveExport(io.cwd, out, file, format);
  const active = file.bullets.filter(({ status }) => status === 'active').length;
  const summary = `Wrote ${counted(active, 'active lesson')} to ${out} in the ${format} format.`;
  printResult(io, options, { format, out, active }, () => summary);
  if (format === 'skill' && (text.split('\n').length > 500 || text.length > 20_000))
    note(io, 'A skill should stay under 500 lines and about 5,000 tokens. This one is longer.');
}

async function exportAll(io: Io, options: ExportOptions, { ace }: Session): Promise<void> {
  const { out } = options;
  if (options.scope) throw usageError('--all writes every scope. Leave out --scope.');
  if (out !== undefined && formatFor(out) !== 'ace') throw usageError('--all writes YAML, or JSON to a .json file.');
  const file = await ace.exportAll();
  if (file.scopes.length === 0) throw new CliError(`Playbook "${file.name}" has no lessons. Check --name.`);

  const isJson = out === undefined ? options.json : /\.json$/i.test(out);
  const text = (await import('@ace/core/formats')).writeSyncFile(file, isJson ? 'json' : 'yaml');
  if (out === undefined) return void io.stdout.write(text);
  await (await import('./save-export.ts')).saveSyncFile(io.cwd, out, text);
  const [scopes, active] = [file.scopes.length, file.scopes.flatMap(({ lessons }) => lessons).length];
  const summary = `Wrote ${counted(active, 'lesson')} of ${counted(scopes, 'scope')} to ${out}.`;
  printResult(io, options, { out, scopes, active }, () => summary);
}

export function addExportCommand(program: Command, io: Io): void {
  const table = Object.entries(formats).map(([format, use]) => `  ${format.padEnd(13)}${use}`);

  playbookCommand(
    program,
    'export',
    'write the playbook for review, in our format or for another tool',
    'ace export --all --out playbook.yaml',
    'ace export --out AGENTS.md',
    'ace export --out skills/support/SKILL.md',
  )
    .addOption(new Option('--all', "every scope's shared lessons, for `ace import --sync`").conflicts('format'))
    .addOption(
      new Option(
        '--format <format>',
        '(default: skill for a SKILL.md, markdown for any other .md, or else ace)',
      ).choices(Object.keys(formats)),
    )
    .option('--out <file>', 'write here, not to standard output')
    .addHelpText('after', `\nFormats:\n${table.join('\n')}`)
    .action((options: ExportOptions) =>
      withAce(io, options, {}, (session) => (options.all ? exportAll : exportScope)(io, options, session)),
    );
}
