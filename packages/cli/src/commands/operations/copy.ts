import type { Command } from 'commander';
import { describeStore, openStore } from '../../session/open-store.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import { addExamples } from '../../shared/options.ts';
import { printResult } from '../../shared/print.ts';

export function addCopyCommand(program: Command, io: Io): void {
  const command = program
    .command('copy')
    .description('copy a whole store, as from SQLite to PostgreSQL')
    .argument('<from>', 'a SQLite file or a postgres:// URL')
    .argument('<to>', 'the same, holding none of the names in <from>')
    .option('--json', 'print the result as JSON')
    .action((source: string, target: string, options: { json?: boolean }) => copy(io, source, target, options));
  addExamples(command, 'ace copy ace.db postgres://app@localhost/app');
}

async function copy(io: Io, source: string, target: string, options: { json?: boolean }): Promise<void> {
  const { copyStore } = await import('@ace/sql');
  // Neither is opened before its first use, and copyStore never creates its source.
  const from = await openStore(source, io.cwd, true);
  const to = await openStore(target, io.cwd, true);
  const report = await copyStore({ from, to }).finally(() => Promise.all([from.close(), to.close()]));
  const { names, bullets, revisions, runs } = report;
  printResult(io, options, report, () => {
    const contents = `${counted(bullets, 'lesson')}, ${counted(revisions, 'revision')} and ${counted(runs, 'run')}`;
    return `Copied ${contents} under ${counted(names.length, 'name')} to ${describeStore(target)}.`;
  });
}
