import type { Ace, Scope } from '@ace/core';
import { type Command, Option } from 'commander';
import type { Needs } from '../../session/open-session.ts';
import { withAce } from '../../session/with-ace.ts';
import { CliError, usageError } from '../../shared/errors.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import { note, oneLine, printResult } from '../../shared/print.ts';
import { readText } from '../../shared/read-text.ts';
import { firstOf } from './describe.ts';
import { type ImportReport, importReadFile } from './import-report.ts';
import { type LimitOptions, limitOption, playbookCommand } from './playbook-command.ts';
import { idsIn, runSync, type SyncFlags } from './sync.ts';

function describeImport(report: ImportReport): string {
  const {
    format,
    revision,
    read,
    added,
    updated,
    unchanged,
    combined,
    drift,
    forgotten,
    rejected,
    skipped,
    conflicts,
  } = report;
  const outcomes = Object.entries({
    added,
    updated,
    unchanged,
    combined: combined.length,
    'held back as drift': drift.length,
    'left out as forgotten': forgotten,
    rejected: rejected.length,
  })
    .filter(([, count]) => count > 0)
    .map(([outcome, count]) => `${count} ${outcome}`);
  const list = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? ['', title, ...firstOf(lines, 10, '--json lists all')] : [];
  return [
    `Read ${counted(read, 'lesson')} in the ${format} format${read > 0 ? `: ${outcomes.join(', ')}` : ''}. The playbook is at revision ${revision}.`,
    ...list(
      'Combined as duplicates, with their votes:',
      combined.map(({ content, into }) => `  into ${into}: ${oneLine(content, 80)}`),
    ),
    ...list(
      'Drift. The playbook has changed these since, and that stands (see `ace why ID`):',
      drift.map(({ id, type, content }) => `  ${id} was ${type}. The file has: ${oneLine(content, 80)}`),
    ),
    ...list(
      'Rejected:',
      rejected.map(({ content, reason }) => `  ${oneLine(content, 60)} (${oneLine(reason)})`),
    ),
    ...list(
      'Left out:',
      skipped.map(({ at, reason }) => `  ${oneLine(at)}: ${reason}`),
    ),
    ...(report.notInFile > 0
      ? [
          '',
          `Kept ${counted(report.notInFile, 'lesson')} that the file lacks. To retire by deleting, use \`ace export --all\` and \`ace import --sync\`.`,
        ]
      : []),
    ...(conflicts > 0
      ? ['', `${counted(conflicts, 'pair')} of lessons may contradict each other. See \`ace conflicts\`.`]
      : []),
  ].join('\n');
}

/** Core names its option. Here the remedy is a flag. */
function withRemedy(error: unknown): unknown {
  const { limit, needed } = Object(Object(error).cause) as { limit?: string; needed?: number };
  if (limit !== 'maxPlaybookTokens') return error;
  const flag = `To import it whole, pass --max-playbook-tokens ${needed}`;
  return new CliError(`${(error as Error).message}\n${flag}.`);
}

interface ImportOptions extends LimitOptions, SyncFlags {
  sync?: boolean | undefined;
}

/** Does the work on an Ace whose limit is at least that of the flag. */
async function withLimit(
  io: Io,
  options: ImportOptions & Pick<Needs, 'defaultName'>,
  work: (ace: Ace, scope: Scope) => Promise<void>,
): Promise<void> {
  const { policyOf } = await import('@ace/core/inspect');
  const { maxPlaybookTokens, check, defaultName } = options;
  await withAce(io, options, { create: check ? 'in memory' : true, defaultName }, async (session) => {
    // The limit is that of all scopes, so a lower one would have the others pruned.
    const isRaised =
      maxPlaybookTokens &&
      maxPlaybookTokens > ((await policyOf(session.ace)).inForce.maxPlaybookTokens ?? Number.POSITIVE_INFINITY);
    const ace = isRaised ? session.createAce({ maxPlaybookTokens }) : session.ace;
    try {
      await work(ace, session.scope);
    } catch (error) {
      throw withRemedy(error);
    } finally {
      await ace.close();
      if (isRaised && !check)
        note(
          io,
          `The limit is now ${maxPlaybookTokens}. If your app or its config gives a lower maxPlaybookTokens, raise that too: it would put its own back, and prune.`,
        );
    }
  });
}

/** Each file is read before the store is opened, so that a bad one leaves no new store behind. */
async function runImport(io: Io, path: string, options: ImportOptions): Promise<void> {
  const { readPlaybook, readSyncFile } = await import('@ace/core/formats');
  const text = await readText(path, io);
  if (options.sync) {
    if (options.scope) throw usageError('--sync applies every scope of the file. Leave out --scope.');
    const file = readSyncFile(text);
    return withLimit(io, { ...options, defaultName: file.name }, (ace) => {
      if (ace.name !== file.name)
        note(io, `The file is from "${oneLine(file.name)}". The target is "${oneLine(ace.name)}".`);
      return runSync(io, ace, file, options);
    });
  }
  const read = readPlaybook(text);
  await withLimit(io, options, async (ace, scope) => {
    const report = await importReadFile(ace.playbook(scope), read);
    printResult(io, options, report, () => describeImport(report));
    if (report.rejected.length > 0)
      throw new CliError(`${counted(report.rejected.length, 'lesson')} could not be imported.`);
  });
}

export function addImportCommand(program: Command, io: Io): void {
  playbookCommand(
    program,
    'import',
    'add the lessons of a file (ACE, Markdown, SKILL.md, reference text, Ax, Kayba or Aegis), or sync with one',
    'ace import skillbook.json --name support',
    'ace import --sync playbook.yaml --check',
    'ace import --sync playbook.yaml',
  )
    .argument('<file>', 'its format is detected; - is standard input')
    .option('--sync', 'add, change and retire lessons as a file from `ace export --all` says')
    .addOption(
      new Option(
        '--check',
        'show the plan of a sync and write nothing; exit with 6 for changes, or 7 for drift alone',
      ).implies({ sync: true }),
    )
    .addOption(
      new Option('--overwrite <ids>', 'let a sync undo the drift of these lessons (a,b), or of all')
        .argParser(idsIn)
        .implies({ sync: true }),
    )
    .addOption(limitOption("raise the policy's limit to this, so that the file fits"))
    .action((path: string, options: ImportOptions) => runImport(io, path, options));
}
