import { AceError } from '../errors.ts';
import { readExportFile, readExportFileInSteps } from '../formats/export-file.ts';
import { fileIdFor, fileIdsOf } from '../formats/sync-file.ts';
import type { ImportedBullet } from '../formats/types.ts';
import { pacer, runAtOnce, runPaced, type Steps } from '../pacer.ts';
import { adoptInSteps, type Incoming, identityOf, numberIn } from '../playbook/adopt.ts';
import { Chain, lessForgiven } from '../playbook/chain.ts';
import { Draft, type Rules } from '../playbook/draft.ts';
import type { MergeResult } from '../playbook/merge.ts';
import { Refusal } from '../playbook/operations.ts';
import { PlaybookState } from '../playbook/state.ts';
import { escapeLine, fingerprintOf } from '../playbook/text.ts';
import type { Entry, Rejected } from '../playbook/types.ts';
import { memoryStore } from '../store/memory-store.ts';
import type { Playbooks } from '../store/playbooks.ts';
import type { Store } from '../store/store.ts';
import type { Tombstones } from '../store/tombstones.ts';
import type { PlaybookWriter, Written } from './playbook-writer.ts';
import { driftFinder } from './sync-drift.ts';
import { sieveFor } from './sync-tombstones.ts';

export interface PlaybookImportParts {
  writer: PlaybookWriter;
  playbooks: Playbooks;
  tombstones: Tombstones;
  settings: Rules;
}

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

/** Without a time, an id proves nothing: every playbook in the reference format has a `calc-00001`. */
const fileIdOf = (bullet: ImportedBullet): string | undefined => bullet.createdAt && fileIdFor(identityOf(bullet));

function finderIn(chain: Chain): (bullet: ImportedBullet) => Entry | undefined {
  const known = new Map(chain.own().flatMap((entry) => fileIdsOf(entry).map((id) => [id, entry])));
  return (bullet) => known.get(fileIdOf(bullet) ?? '');
}

function* toIncoming(chain: Chain, bullets: ImportedBullet[]): Steps<Incoming[]> {
  const knownAs = finderIn(chain);
  // The reference format puts a bullet on one line. Read back, that is still the same bullet.
  const unescaped = new Map(chain.own().map(({ content }) => [escapeLine(content), content]));
  const incoming: Incoming[] = [];
  for (const bullet of bullets) {
    yield;
    incoming.push(
      bullet.createdAt === undefined
        ? asNewerStateOf(undefined, { ...bullet, content: unescaped.get(bullet.content) ?? bullet.content })
        : asNewerStateOf(knownAs(bullet), bullet),
    );
  }
  yield* poolVotesOfRepeats(incoming);
  return incoming;
}

/** A field that the file leaves out stays as it is, so a format that has no locks does not unlock. */
function asNewerStateOf(known: Entry | undefined, bullet: ImportedBullet): Incoming {
  const { section = known?.section, locked = known?.locked ?? false, metadata = known?.metadata ?? {} } = bullet;
  const whole = { ...bullet, section, locked, metadata };
  if (!known) return { ...whole, origin: 'imported' };
  const votesOnly = (['section', 'content', 'status', 'locked', 'metadata'] as const).every(
    (field) => JSON.stringify(whole[field]) === JSON.stringify(known[field]),
  );
  return { ...whole, origin: known.origin, replaces: { id: known.id, votesOnly } };
}

/** A text that the file repeats is taken only once, so its first bullet gets the votes of all. */
function* poolVotesOfRepeats(incoming: Incoming[]): Steps<void> {
  const firsts = new Map<string, Incoming>();
  for (const bullet of incoming.filter(({ status, replaces }) => status === 'active' && !replaces)) {
    const fingerprint = fingerprintOf(bullet.content);
    const first = firsts.get(fingerprint);
    if (first) {
      first.helpful += bullet.helpful;
      first.harmful += lessForgiven(bullet).harmful;
    } else firsts.set(fingerprint, bullet);
    yield;
  }
}

function* adoptWithinLimits(draft: Draft, bullets: ImportedBullet[], keepIds: boolean): Steps<MergeResult> {
  const result = yield* adoptInSteps(draft, yield* toIncoming(draft, bullets), keepIds);
  assertFits(draft);
  return result;
}

export function assertFits(draft: Draft): void {
  const size = draft.size();
  if (draft.fits(size)) return;
  const { rules } = draft.context;
  const [limit, needed, amount] =
    size.bullets > rules.maxBullets
      ? (['maxBullets', size.bullets, `${size.bullets} lessons`] as const)
      : (['maxPlaybookTokens', size.tokens, `about ${size.tokens} tokens`] as const);
  const holder = draft.scope.length > 0 ? `The scope ${draft.scope.join('/')}` : 'The playbook';
  const excess = `${holder} would hold ${amount}, and ${limit} is ${rules[limit]}.`;
  throw new AceError('limit-exceeded', `${excess} Nothing was imported. Raise it to ${needed} or more.`, {
    cause: { limit, needed },
  });
}

export function draftOn(chain: Chain, rules: Rules, firstNumber: number): Draft {
  const now = new Date().toISOString();
  return new Draft(chain, { rules, source: 'imported', runIds: [], now, firstNumber, priorVotes: [] });
}

/** Sets aside what would undo a change made here since the file was written, or bring back what `forget` erased. */
async function screen(
  { playbooks, tombstones }: PlaybookImportParts,
  chain: Chain,
  given: ImportedBullet[],
): Promise<{ bullets: ImportedBullet[]; rejected: Rejected[] }> {
  const [knownAs, sieve, pause] = [finderIn(chain), await sieveFor(tombstones, chain.scope), pacer()];
  const driftOf = driftFinder(chain, await playbooks.history(chain.scope, { after: 0 }));
  const active = new Map(chain.ownActive().map((entry) => [entry.content, entry]));
  const bullets: ImportedBullet[] = [];
  const rejected: Rejected[] = [];
  for (const [index, each] of given.entries()) {
    const known = knownAs(each);
    const bullet = await sieve(each, fileIdOf(each), known ?? active.get(each.content));
    const refusal = bullet
      ? driftOf(bullet, known)
      : new Refusal(`forgotten: lesson ${index + 1} of the file was erased by forget`, {
          cause: { type: 'forgotten' },
        });
    // An erased text must not reach the app's logs by way of the `rejected` event.
    if (refusal) rejected.push(refusal.of({ type: 'add', content: bullet?.content ?? '' }));
    else if (bullet) bullets.push(bullet);
    await pause();
  }
  return { bullets, rejected };
}

export async function importPlaybook(parts: PlaybookImportParts, chain: Chain, file: unknown): Promise<Written> {
  const { writer, settings } = parts;
  const given = await runPaced(readExportFileInSteps(file));
  for (const state of chain.states) await runPaced(state.prepareIndex());
  const { bullets: passed } = await screen(parts, chain, given);
  // A trial run, so that a file that is refused does not use up the ids that it could have kept.
  await runPaced(adoptWithinLimits(draftOn(chain, settings, await writer.reserveNumbers(0)), passed, false));
  const { keepIds, firstNumber } = await reserveIds(
    writer,
    (await runPaced(toIncoming(chain, given))).filter(({ replaces }) => !replaces),
  );
  return writer.write(chain.scope, {
    source: 'imported',
    firstNumber,
    async edit(draft) {
      const { bullets, rejected } = await screen(parts, draft, given);
      const result = await runPaced(adoptWithinLimits(draft, bullets, keepIds));
      return { ...result, rejected: [...result.rejected, ...rejected] };
    },
  });
}

/** A memory store that holds the file as it is. A bad file throws here, at start-up, and not on the first request. */
export function storeHolding(file: unknown, rules: Rules & { name: string }): Store {
  const bullets = readExportFile(file);
  const numbers = numbersOf(bullets);
  const firstNumber = (numbers?.highest ?? 0) + 1;
  const draft = draftOn(new Chain([], new PlaybookState([])), rules, firstNumber);
  const lost = runAtOnce(adoptWithinLimits(draft, bullets, numbers !== undefined)).rejected.find(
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
