import { AceError } from '../errors.ts';
import { adopt } from '../playbook/adopt.ts';
import type { Chain } from '../playbook/chain.ts';
import { isAbove } from '../playbook/scope.ts';
import { resolveSection } from '../playbook/sections.ts';
import { fingerprintOf } from '../playbook/text.ts';
import type { Bullet, Entry, Scope } from '../playbook/types.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { PlaybookWriter } from './playbook-writer.ts';

/** Two commits, the add first: a crash between them leaves the lesson twice, never not at all. */
export async function promote(
  { writer, cache }: { writer: PlaybookWriter; cache: PlaybookCache },
  chain: Chain,
  id: string,
  target: Scope,
): Promise<Bullet> {
  if (!isAbove(target, chain.scope))
    throw new AceError('invalid-input', 'A lesson can only be promoted to a scope above its own.');
  const entry = chain.find(id);
  if (!entry || !chain.state.owns(entry) || entry.status !== 'active') {
    throw new AceError('not-found', 'This scope has no active lesson with that id.');
  }
  const { section, content, origin, locked, metadata, sources } = entry;
  const incoming = { section, content, origin, locked, metadata, sources, ...chain.counts(entry) };
  await writer.write(target, {
    source: 'written',
    firstNumber: await writer.reserveNumbers(1),
    edit(draft) {
      if (!draft.hasRoomFor({ ...entry, id: '' }))
        throw new AceError('limit-exceeded', 'The scope above has no room for the lesson.');
      if (resolveSection(draft, section) === undefined) {
        throw new AceError('invalid-input', "The lesson's section is not among `sections`. Update it first.");
      }
      const result = adopt(draft, [{ ...incoming, status: 'active', conflictsWith: [] }], false);
      for (const change of draft.changes) if (change.type === 'add') change.promotedFrom = id;
      return result;
    },
  });

  const above = await cache.fresh(target);
  const copy = [...above.visible(), ...above.own()].find(
    (each) => fingerprintOf(each.content) === fingerprintOf(content),
  );
  const promoted = above.bullet(above.survivorOf(copy as Entry));
  const operation = { type: 'retire', id, reason: 'promoted', supersededBy: promoted.id };
  await writer.apply(chain.scope, { operations: [{ operation }] }, { source: 'written' });
  return promoted;
}
