import { digestOf } from '../digest.ts';
import type { Cause } from '../failures/causes.ts';
import type { Regrouping } from '../failures/regrouping.ts';
import { supportNeededBy } from '../review/voices.ts';
import { speakerOf } from '../runs/speaker.ts';
import type { RunRecord } from '../runs/types.ts';
import type { Settings } from '../settings.ts';
import type { Choice } from '../store/failure-kinds.ts';
import { dayMs } from '../timers.ts';

export const few = 3;
/** Of corrections that each say something that the chosen ones do not. */
const maxVariants = 10;
const maxRemembered = 40;

export const isUser = (speaker: string): boolean => speaker !== 'staff' && speaker !== 'app';

export function speakerTagOf(run: RunRecord): string {
  const { isTrusted, userIds } = speakerOf(run);
  if (isTrusted) return 'staff';
  return userIds.length === 0 ? 'app' : digestOf('chosen', userIds).slice(0, 4);
}

/**
 * A user speaks only for themselves, so a group's users support its lesson by each teaching it from their own run. It
 * takes one more than `minSupport` asks for, since a run may teach nothing.
 */
function hasRoom(chosen: Choice[], speaker: string, { kind, signature }: Cause, supportNeeded: number): boolean {
  const isNews = signature.words.some((tag) => !chosen.some(({ words }) => words.includes(tag)));
  if (kind !== 'low-score' && isNews && chosen.length < maxVariants) return true;
  const theirs = chosen.filter((each) => each.speaker === speaker).length;
  if (!isUser(speaker)) return theirs < few;
  // A lesson that is inferred from a score waits for a second run.
  if (theirs > 0) return kind === 'low-score' && chosen.length < 2;
  return new Set(chosen.map((each) => each.speaker).filter(isUser)).size < Math.max(few, supportNeeded + 1);
}

/** Chooses the run for the one of its groups that has room and the fewest chosen, and gives that cause. */
export async function choose(
  regrouping: Regrouping,
  run: RunRecord,
  causes: Cause[],
  settings: Pick<Settings, 'minSupport'>,
): Promise<Cause | undefined> {
  const speaker = speakerTagOf(run);
  const open = [];
  for (const { groupId, key } of run.learning.groups ?? []) {
    const [group, cause] = [await regrouping.get(groupId), causes.find((each) => each.key === key)];
    if (!group || !cause) continue;
    // A failure that happened after those were learned from has come back, and is worth learning from again.
    const chosen = group.chosen.filter(({ at }) => at + dayMs > Date.parse(run.createdAt));
    if (hasRoom(chosen, speaker, cause, supportNeededBy(settings))) open.push({ groupId, cause, chosen });
  }
  // An error will be met again, where a correction may not be given twice.
  const best =
    open.find(({ cause }) => cause.kind === 'correction') ?? open.sort((a, b) => a.chosen.length - b.chosen.length)[0];
  if (!best) return undefined;
  await noteChoice(regrouping, best.groupId, run, best.cause.signature.words);
  return best.cause;
}

export async function noteChoice(regrouping: Regrouping, id: string, run: RunRecord, words: number[]): Promise<void> {
  const group = await regrouping.get(id);
  if (!group) return;
  const chosen = [...group.chosen, { runId: run.id, speaker: speakerTagOf(run), words, at: Date.now() }];
  const recent = chosen.filter(({ at }) => at + dayMs > Date.parse(run.createdAt));
  regrouping.set(id, { ...group, chosen: chosen.slice(-Math.max(maxRemembered, recent.length)) });
}
