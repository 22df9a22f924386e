import { AceError } from '../errors.ts';
import { type ImportedBullet, readExportFile } from '../formats/export-file.ts';
import { adopt, type Incoming, numberIn } from '../playbook/adopt.ts';
import { Chain } from '../playbook/chain.ts';
import { Draft, type Rules } from '../playbook/draft.ts';
import type { MergeResult } from '../playbook/merge.ts';
import { PlaybookState } from '../playbook/state.ts';
import type { Scope } from '../playbook/types.ts';
import { memoryStore } from '../store/memory-store.ts';
import type { Store } from '../store/store.ts';
import type { PlaybookWriter, Written } from './playbook-writer.ts';

/** The numbers in the bullets' ids, or nothing unless each has one of its own. */
function numbersOf(bullets: Pick<Incoming, 'id'>[]): { lowest: number; highest: number } | undefined {
  const numbers = bullets.flatMap(({ id }) => numberIn(id) ?? []).sort((a, b) => a - b);
  const [lowest, highest] = [numbers[0], numbers.at(-1)];
  const areDistinct = new Set(numbers).size === numbers.length;
  return lowest !== undefined && highest !== undefined && areDistinct ? { lowest, highest } : undefined;
}

/** Bullets keep their ids if none of those numbers has been given out here. Otherwise all get new ones. */
export async function reserveIds(
  writer: PlaybookWriter,
  bullets: Pick<Incoming, 'id'>[],
): Promise<{ keepIds: boolean; firstNumber: number }> {
  const numbers = numbersOf(bullets);
  const next = await writer.reserveNumbers(0);
  const mayKeep = numbers !== undefined && next <= numbers.lowest;
  const keepIds = mayKeep && (await writer.reserveNumbers(numbers.highest - next + 1)) <= numbers.lowest;
  const unnumbered = bullets.filter(({ id }) => !keepIds || numberIn(id) === undefined);
  return { keepIds, firstNumber: await writer.reserveNumbers(unnumbered.length) };
}

/** An id alone could be another store's, so a bullet is the same one only if it was also made at the same time. */
function knownAs(chain: Chain, bullet: ImportedBullet): ReturnType<Chain['find']> {
  const entry = bullet.id === undefined ? undefined : chain.find(bullet.id);
  return entry && chain.state.owns(entry) && entry.createdAt === bullet.createdAt ? entry : undefined;
}

function toIncoming(chain: Chain, bullet: ImportedBullet): Incoming {
  const known = knownAs(chain, bullet);
  if (!known) return { ...bullet, origin: 'imported' };
  const votesOnly = (['section', 'content', 'status', 'locked', 'metadata'] as const).every(
    (field) => JSON.stringify(bullet[field]) === JSON.stringify(known[field]),
  );
  // The store's votes are at least as recent as the file's.
  return { ...bullet, origin: known.origin, helpful: 0, harmful: 0, replaces: { votesOnly } };
}

function adoptWithinLimits(draft: Draft, bullets: ImportedBullet[], keepIds: boolean): MergeResult {
  const result = adopt(
    draft,
    bullets.map((bullet) => toIncoming(draft, bullet)),
    keepIds,
  );
  const size = draft.size();
  if (draft.fits(size)) return result;
  const { maxBullets, maxPlaybookTokens } = draft.context.rules;
  const excess =
    size.bullets > maxBullets
      ? `${size.bullets} bullets, and maxBullets is ${maxBullets}`
      : `about ${size.tokens} tokens, and maxPlaybookTokens is ${maxPlaybookTokens}`;
  throw new AceError('limit-exceeded', `The playbook would hold ${excess}. Nothing was imported. Raise the limit.`);
}

export async function importFile(writer: PlaybookWriter, chain: Chain, file: unknown): Promise<Written> {
  const bullets = readExportFile(file);
  const { keepIds, firstNumber } = await reserveIds(
    writer,
    bullets.filter((bullet) => !knownAs(chain, bullet)),
  );
  const scope: Scope = chain.scope;
  return writer.write(scope, {
    source: 'imported',
    firstNumber,
    edit: (draft) => adoptWithinLimits(draft, bullets, keepIds),
  });
}

/** A memory store that holds the file as it is. A bad file throws here, at start-up, and not on the first request. */
export function storeHolding(file: unknown, rules: Rules & { name: string }): Store {
  const bullets = readExportFile(file);
  const numbers = numbersOf(bullets);
  const firstNumber = (numbers?.highest ?? 0) + 1;
  const context = {
    rules,
    source: 'imported' as const,
    runIds: [],
    now: new Date().toISOString(),
    firstNumber,
    priorVotes: [],
  };
  const draft = new Draft(new Chain([], new PlaybookState([])), context);
  const lost = adoptWithinLimits(draft, bullets, numbers !== undefined).rejected.find(
    ({ reason }) => !reason.startsWith('duplicate'),
  );
  if (lost) throw new AceError('invalid-input', `The playbook file is not valid. ${lost.reason}.`);

  // A memory store has done its work by the time that a call returns.
  const store = memoryStore();
  void store.reserveNumbers(rules.name, firstNumber - 1 + bullets.length);
  const commit = {
    expectedVersion: 0,
    entries: draft.own(),
    revision: draft.toRevision(),
    votes: [],
    withdrawnVotes: [],
    runs: [],
  };
  void store.commit({ name: rules.name, scope: [] }, commit);
  return store;
}
