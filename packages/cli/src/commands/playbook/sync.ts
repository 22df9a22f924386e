import type { Ace, Difference, ScopeSync, SyncFile, SyncLesson, SyncOptions } from '@ace/core';
import { CliError, exitCodes } from '../../shared/errors.ts';
import { counted } from '../../shared/figures.ts';
import type { Io } from '../../shared/io.ts';
import { oneLine, printResult, scopeText } from '../../shared/print.ts';
import { indented } from './describe.ts';

export interface SyncFlags {
  check?: boolean | undefined;
  overwrite?: SyncOptions['overwrite'];
  json?: boolean | undefined;
}

export const idsIn = (value: string): SyncOptions['overwrite'] =>
  value === 'all' ? value : value.split(',').map((id) => id.trim());

/** Its text, and those of its other fields in which the other side differs. */
function describeLesson(lesson: SyncLesson, other: SyncLesson | undefined, prefix: string): string {
  const facts = [
    lesson.section !== other?.section && `in ${oneLine(lesson.section ?? 'General')}`,
    lesson.locked !== other?.locked && (lesson.locked ? 'locked' : 'not locked'),
    other &&
      JSON.stringify(lesson.metadata) !== JSON.stringify(other.metadata) &&
      `metadata ${oneLine(JSON.stringify(lesson.metadata ?? {}), 200)}`,
  ].filter(Boolean);
  return indented(`${lesson.content}${facts.length > 0 ? `  (${facts.join(', ')})` : ''}`, prefix);
}

function describeDifference(verb: string, difference: Difference, prefixes: [target: string, file: string]): string[] {
  const { id, inherited, target, file } = difference;
  return [
    `  ${verb.padEnd(9)}${id ?? 'a new lesson'}${inherited ? ' (from a scope above, in this scope only)' : ''}`,
    ...(target ? [describeLesson(target, file, `      ${prefixes[0]}`)] : []),
    ...(file ? [describeLesson(file, target, `      ${prefixes[1]}`)] : []),
  ];
}

function describeScope({ scope, revision, changes, drift, forgotten }: ScopeSync, isPlan: boolean): string[] {
  const describeDrift = (isConflict: boolean, heading: string): string[] => {
    const among = drift.filter(({ conflict }) => conflict === isConflict);
    const lines = among.flatMap((each) => describeDifference(each.type, each, ['store: ', 'file:  ']));
    return among.length > 0 ? [`  ${heading}`, ...lines] : [];
  };
  return [
    `Scope ${scopeText(scope)}${isPlan || changes.length === 0 ? '' : `, revision ${revision}`}`,
    ...changes.flatMap((change) => describeDifference(change.type, change, ['- ', '+ '])),
    ...describeDrift(false, 'Drift, which is kept:'),
    ...describeDrift(true, "Conflicts. Both sides changed, and the store's is kept:"),
    ...forgotten.map(
      ({ index, id }) =>
        `  Lesson ${index + 1}${id ? ` (${oneLine(id)})` : ''} holds text that \`forget\` erased. That stays out: take it out of the file too.`,
    ),
    '',
  ];
}

function summaryOf(scopes: ScopeSync[], isPlan: boolean): string {
  if (scopes.length === 0) return 'The store matches the file.';
  const changes = scopes.flatMap((scope) => scope.changes);
  const [add, change, retire] = ['add', 'change', 'retire'].map(
    (type) => changes.filter((each) => each.type === type).length,
  );
  const done = isPlan
    ? `Plan: ${add} to add, ${change} to change, ${retire} to retire.`
    : `Synced: ${add} added, ${change} changed, ${retire} retired.`;
  const drifted = scopes.flatMap(({ drift }) => drift).length;
  const remedy = 'To keep it, make the file say the same, as `ace export --all` does. To undo it, pass --overwrite ID.';
  return [
    changes.length > 0 ? done : 'Nothing to apply.',
    ...(drifted > 0 ? [`Drift in ${counted(drifted, 'lesson')}. ${remedy}`] : []),
  ].join('\n');
}

export async function runSync(io: Io, ace: Ace, file: SyncFile, flags: SyncFlags): Promise<void> {
  const { check = false, overwrite } = flags;
  const { scopes } = await ace.sync(file, { dryRun: check, overwrite });
  printResult(io, flags, { applied: !check, scopes }, () =>
    [...scopes.flatMap((scope) => describeScope(scope, check)), summaryOf(scopes, check)].join('\n'),
  );

  const conflicts = scopes.flatMap(({ drift }) => drift.filter(({ conflict }) => conflict)).length;
  if (conflicts > 0)
    throw new CliError(`The file's change to ${counted(conflicts, 'lesson')} is in conflict.`, exitCodes.unapplied);
  if (!check || scopes.length === 0) return;
  throw scopes.some(({ changes }) => changes.length > 0)
    ? new CliError('The file has changes that the store lacks.', exitCodes.unapplied)
    : new CliError('The store has changes that the file lacks.', exitCodes.drift);
}
