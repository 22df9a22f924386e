import type { ApplyResult, Change, Playbook } from '@ace/core';

export async function changesIn(playbook: Playbook, revision: number): Promise<Change[]> {
  return (await playbook.history({ after: revision - 1, limit: 1 }))[0]?.changes ?? [];
}

/** What the operations changed, and refinement after them. */
export async function changesBy(playbook: Playbook, { revision, applied }: ApplyResult): Promise<Change[]> {
  return applied.length > 0 ? changesIn(playbook, revision) : [];
}
