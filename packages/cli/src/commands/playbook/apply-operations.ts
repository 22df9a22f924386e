import type { Operation } from '@ace/core';
import { withAce } from '../../session/with-ace.ts';
import { CliError } from '../../shared/errors.ts';
import type { Io } from '../../shared/io.ts';
import type { CommonOptions } from '../../shared/options.ts';
import { oneLine, printResult } from '../../shared/print.ts';
import { changesBy } from './changes-in.ts';
import { operator } from './deciding.ts';
import { describeRevision } from './describe.ts';

function subjectOf(operation: Operation): string {
  if (operation.type === 'add') return 'add the lesson';
  const verb = operation.type === 'update' ? 'edit' : operation.type;
  return `${verb} ${'ids' in operation ? operation.ids.join(' and ') : operation.id}`;
}

/** Prints what changed. Operations fail one by one, and any that does fails the command. */
export function applyOperations(
  io: Io,
  options: CommonOptions & { seen?: string },
  operations: Operation[],
): Promise<void> {
  const create = operations.some(({ type }) => type === 'add');
  return withAce(io, options, { create }, async ({ playbook }) => {
    const result = await playbook.apply(operations, { seen: options.seen, by: operator() });
    const changes = await changesBy(playbook, result);
    if (options.json || changes.length > 0) {
      printResult(io, options, { ...result, changes }, () => describeRevision(result.revision, changes));
    }
    const failures = result.rejected.map(({ operation, reason }) =>
      oneLine(`Cannot ${subjectOf(operation as Operation)}: ${reason}.`),
    );
    if (failures.length > 0) throw new CliError(failures.join('\n'));
  });
}
