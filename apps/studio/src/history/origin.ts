import type { Revision } from '../api/types.ts';

const sourceNames: Record<Revision['source'], string> = {
  learned: 'Learned from feedback',
  trained: 'Learned in training',
  written: 'Changed by a person',
  imported: 'Imported',
  refined: 'Tidied up',
  rollback: 'Rolled back',
  withdrawn: 'Its feedback was withdrawn',
  forgotten: 'Erased on request',
};

/** How a revision came about, and by whom. An approval's `source` is `learned`, since its words may be a run's. */
export function originOf({
  source,
  by,
  approval,
  undid,
}: Pick<Revision, 'source' | 'by' | 'approval' | 'undid'>): string {
  const who = ` by ${by ?? 'a person'}`;
  if (approval) return `Approved${approval === 'edited' ? ' with edits' : ''}${who}`;
  if (undid) return `Revision ${undid} undone${who}`;
  return source === 'written' ? `Changed${who}` : sourceNames[source] + (by ? who : '');
}
