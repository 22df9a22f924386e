import { createInterface } from 'node:readline';
import type { Ace, ForgetReport } from '@ace/core';
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Session } from '../../session/open-session.ts';
import { describeStore } from '../../session/open-store.ts';
import { withAce } from '../../session/with-ace.ts';
import { CliError, usageError } from '../../shared/errors.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import type { CommonOptions } from '../../shared/options.ts';
import { note, oneLine, printResult, scopeText } from '../../shared/print.ts';
import { firstOf } from '../playbook/describe.ts';
import { oversightCommand, within } from './oversight-command.ts';

interface ForgetOptions extends CommonOptions {
  runId?: string | undefined;
  userId?: string | undefined;
  yes?: boolean | undefined;
}

interface Target {
  subject: Parameters<Ace['forget']>[0];
  description: string;
  /** What must be typed to confirm. */
  answer: string;
}

function oneId(value: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError('Give one id at a time.');
  if (value.trim() === '') throw new InvalidArgumentError('The id is empty.');
  return value;
}

function targetOf({ ace, scope }: Session, { runId, userId }: ForgetOptions): Target {
  const place = within(ace.name, scope);
  if (runId !== undefined) {
    const description = `the run ${oneLine(runId)} of "${oneLine(ace.name)}", in the scope ${scopeText(scope)}`;
    return { subject: { runId, scope }, description, answer: 'yes' };
  }
  if (userId !== undefined) {
    return { subject: { userId, scope }, description: `the user ${oneLine(userId)} of ${place}`, answer: 'yes' };
  }
  return { subject: { scope }, description: `everything of ${place}`, answer: scopeText(scope) };
}

/** Otherwise a script with a wrong name would seem to have erased its user. */
async function assertNameIsStored({ ace, store }: Session): Promise<void> {
  if ((await store.listScopes(ace.name)).length > 0) return;
  throw new CliError(
    `The store holds nothing named "${oneLine(ace.name)}", so nothing was erased. Check --store and --name.`,
  );
}

async function confirm(io: Io, { storeLocation }: Session, { description, answer }: Target): Promise<void> {
  const store = storeLocation === undefined ? "the config's store" : describeStore(storeLocation);
  const warning = `This erases ${description}, from ${store}, with all that was learned from it. It cannot be undone.`;
  if (!io.stderr.isTTY) throw usageError(`${warning} Pass --yes to go on.`);
  note(io, `${warning}\nType ${answer} to go on:`);
  const lines = createInterface({ input: io.stdin });
  const { value = '' } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (value.trim() !== answer) throw new CliError('Nothing was erased.');
}

const changeTexts: Record<ForgetReport['changes'][number]['change'], string> = {
  erased: 'was erased',
  reverted: 'went back to an earlier text',
  reworded: "now has other runs' words",
  restored: 'is in use again',
  retired: 'was retired, as nobody who taught it is left',
  kept: 'keeps its text',
};

const describeChange = ({ scope, bulletId, change, byPerson }: ForgetReport['changes'][number]): string =>
  `  ${bulletId} (scope ${scopeText(scope)}${byPerson ? ", a person's" : ''}) ${changeTexts[change]}`;

function describeReport({ subject, description }: Target, report: ForgetReport): string {
  const { runs, bullets, votes, proposals, changes } = report;
  if (!report.found) {
    const hint = 'runId' in subject ? ' A run is found only in its own scope: pass --scope.' : '';
    return `Nothing was found for ${description}. If you expected something, check --store and --name.${hint}`;
  }
  return [
    `Forgot ${description}.`,
    `Erased ${counted(runs, 'run')}, ${counted(bullets, 'lesson')}, ${counted(votes, 'vote')} and ${counted(proposals, 'proposal')}.`,
    ...firstOf(changes.map(describeChange), 50, '--json lists all'),
  ].join('\n');
}

export function addForgetCommand(program: Command, io: Io): void {
  const command = oversightCommand(
    program,
    'forget',
    'erase a run, a user or a scope, and what was learned from them, for good',
    'ace forget --user-id user-17',
    'ace forget --run-id 0b0e6c1e --scope acme',
    'ace forget --scope acme --yes',
  );
  command
    .addOption(
      new Option('--run-id <id>', 'a run; a scoped one needs its --scope').argParser(oneId).conflicts('userId'),
    )
    .option('--user-id <id>', "a user's runs, in --scope and below", oneId)
    .option('--yes', 'do not ask first')
    .action((options: ForgetOptions) => {
      if (options.runId === undefined && options.userId === undefined) {
        if (command.getOptionValueSource('scope') !== 'cli') {
          const caution = 'A scope from ACE_SCOPE or the config is never erased.';
          throw usageError(`Say what to forget with --run-id, --user-id or --scope. ${caution}`);
        }
        if (options.scope?.length === 0) throw usageError('The root scope cannot be forgotten.');
      }
      return withAce(io, options, {}, async (session) => {
        const target = targetOf(session, options);
        await assertNameIsStored(session);
        if (!options.yes) await confirm(io, session, target);
        const report = await session.ace.forget(target.subject);
        printResult(io, options, { ...target.subject, ...report }, () => describeReport(target, report));
      });
    });
}
