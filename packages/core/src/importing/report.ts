import { type GroupPlace, GroupReader, largestFirst, type ReadParts } from '../failures/read-groups.ts';
import type { Estimate } from './estimate.ts';
import type { Lessons } from './lessons.ts';
import type { Progress } from './progress.ts';
import type { Rehearsal } from './rehearsal.ts';
import type { Scoring } from './scoring.ts';
import type { ImportReport } from './types.ts';

interface Job {
  progress: Progress;
  estimate: Estimate;
  scoring: Scoring;
  rehearsal: Rehearsal | undefined;
}

const maxReported = 100;

async function groupsOf(parts: ReadParts, { progress, rehearsal }: Job): Promise<ImportReport['groups']> {
  const { documents } = rehearsal ?? parts;
  const places: GroupPlace[] = [];
  for (const [id, scope] of progress.groupScopes) {
    const stored = await documents.read({ scope, kind: 'failure', id });
    if (stored) places.push({ scope, id, count: stored.value.count });
  }
  const reader = new GroupReader(parts);
  const chosen = Map.groupBy(progress.chosen, ({ groupId }) => groupId);
  const groups: ImportReport['groups'] = [];
  for (const { scope, id } of places.sort(largestFirst)) {
    const stored = await documents.read({ scope, kind: 'failure', id });
    const group = stored && (await reader.read(stored, rehearsal?.examplesOf(id)));
    if (group) groups.push({ ...group, chosen: (chosen.get(id) ?? []).map((each) => each.id) });
    if (groups.length === maxReported) break;
  }
  return groups;
}

export async function reportOf(parts: ReadParts, job: Job, { changes, calls }: Lessons): Promise<ImportReport> {
  const { progress, estimate, scoring } = job;
  const proposed = [];
  // A later run may have given a proposal the support that it lacked.
  for (const proposal of new Map(changes.proposed.map((each) => [each.id, each])).values())
    if (await parts.proposals.find(proposal.scope, proposal.id)) proposed.push(proposal);
  return {
    ...changes,
    proposed,
    errors: progress.errors,
    runs: progress.counts,
    groups: await groupsOf(parts, job),
    cost: estimate.costOf(calls, scoring),
  };
}
