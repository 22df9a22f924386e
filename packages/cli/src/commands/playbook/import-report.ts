import type { Playbook } from '@ace/core';
import type { ReadResult } from '@ace/core/formats';
import { changesBy } from './changes-in.ts';

/** Each bullet that was `read` is counted once: as added, updated, unchanged, combined, drift, forgotten or rejected. */
export interface ImportReport extends Pick<ReadResult, 'format' | 'skipped'> {
  revision: number;
  read: number;
  added: number;
  updated: number;
  /** The playbook had them already. */
  unchanged: number;
  /** Duplicates, with the bullet that now stands for each and has its votes. */
  combined: { content: string; into: string }[];
  /** The playbook has changed or retired these since the file was written, and that stands. */
  drift: { id: string; type: string; content: string }[];
  /** `forget` has erased these. */
  forgotten: number;
  rejected: { content: string; reason: string }[];
  /** The live lessons that a file of ours lacks. An import retires none of them. */
  notInFile: number;
  /** Pairs that may contradict each other, among all the scope's bullets. */
  conflicts: number;
}

export async function importReadFile(playbook: Playbook, { format, file, skipped }: ReadResult): Promise<ImportReport> {
  const given = new Set(file.bullets.flatMap(({ id, content }) => [id, content]));
  const { bullets: before } = format === 'ace' ? await playbook.get() : { bullets: [] };
  const result = await playbook.import(file);
  const idsOf = (type: string): Set<string> =>
    new Set(result.applied.filter(({ operation }) => operation.type === type).map(({ id }) => id));
  const [added, updated] = [idsOf('add'), idsOf('update')];
  const combined: ImportReport['combined'] = [];
  const rejected: ImportReport['rejected'] = [];
  const drift: ImportReport['drift'] = [];
  let forgotten = 0;

  for (const { operation, reason, cause } of result.rejected) {
    const { content } = operation as { content: string };
    if (!cause) rejected.push({ content, reason });
    else if (cause.type === 'forgotten') forgotten += 1;
    else if (cause.type !== 'duplicate') drift.push({ id: cause.id, type: cause.type, content });
    else if (added.has(cause.id)) combined.push({ content, into: cause.id });
  }
  for (const { reason, after } of await changesBy(playbook, result)) {
    if (reason !== 'duplicate' || after.status !== 'retired' || !after.supersededBy) continue;
    if (added.delete(after.id) || updated.delete(after.id))
      combined.push({ content: after.content, into: after.supersededBy });
  }

  const read = file.bullets.length;
  return {
    format,
    revision: result.revision,
    read,
    added: added.size,
    updated: updated.size,
    unchanged: read - added.size - updated.size - combined.length - drift.length - forgotten - rejected.length,
    combined,
    drift,
    forgotten,
    rejected,
    skipped,
    notInFile: before.filter(({ id, content }) => !given.has(id) && !given.has(content)).length,
    conflicts: (await playbook.conflicts()).length,
  };
}
