import { AceError } from '../errors.ts';
import type { Events } from '../events.ts';
import type { Lifecycle } from '../lifecycle.ts';
import type { Chain } from '../playbook/chain.ts';
import { hashOf } from '../playbook/text.ts';
import type { Scope } from '../playbook/types.ts';
import type { OpenRun, Served } from '../recording/open-run.ts';
import type { Serve } from '../recording/recorder.ts';
import { type OwnLessons, ownPartOf } from '../review/own-lessons.ts';
import type { Serving } from '../runs/serving.ts';
import { toText } from '../runs/text.ts';
import type { Retrieval } from '../search/retrieval.ts';
import type { Settings } from '../settings.ts';
import { assignArm } from '../stats/holdout.ts';
import { storeFailure } from '../store/access.ts';
import type { Notices } from '../store/notices.ts';
import { coldDeadlineOf, type PlaybookCache } from '../store/playbook-cache.ts';
import { inSpan } from '../telemetry.ts';

interface Parts {
  cache: PlaybookCache;
  retrieval: Retrieval;
  notices: Notices;
  ownLessons: OwnLessons;
  lifecycle: Lifecycle;
  events: Events;
  settings: Pick<Settings, 'name' | 'store' | 'holdout' | 'deadlineMs'>;
}

type OwnPart = Pick<Served, 'ownLessons'> & Pick<Serving, 'own' | 'isOwnLate'>;

/** For a user's own lessons, when the playbook itself has used up the deadline. */
const minWaitMs = 50;

/** Gives each run of a scope its block, within one deadline from now. */
export function serverFor(parts: Parts, scope: Scope): Serve {
  const { cache, retrieval, notices, lifecycle, events, settings } = parts;
  const deadline = Date.now() + (cache.isCold ? coldDeadlineOf(settings.deadlineMs) : settings.deadlineMs);
  const recent = cache.recent(scope);

  /** A run keeps its arm even if the store's trouble leaves it without a block, or the arms would not be alike. */
  async function serveAnew(chain: Chain, run: OpenRun, input: string, isPinLost: boolean): Promise<Served> {
    const holdout = assignArm(settings.holdout, { id: run.id, ...run.identity });
    // A conversation that a store has no record of most likely began without ACE, and so with no block.
    if (isPinLost && settings.store && lifecycle.isWritable) {
      const message =
        'A conversation must keep its block, but began without ACE or has expired. It goes on without one.';
      events.report(new AceError('not-found', message));
      return { block: retrieval.blockOf([]), serving: { withheld: 'unpinned' }, holdout };
    }
    const revisions = chain.states.map(({ revision }) => revision);
    const above = scope.length > 0 && { revisionsAbove: revisions.slice(0, -1) };
    const isHeldOut = !!holdout?.isHeldOut;
    // A held-out run's score says nothing of the revision, so `autoRollback` must not count it there.
    const shown = !isHeldOut && cache.isLoaded(scope) && { revision: chain.state.revision, ...above };
    const read = { at: Date.now(), revisions, ...(cache.isBehind(scope) && { isBehind: true }) };
    const [{ block: whole, ...chosen }, { ownLessons, ...own }] = await Promise.all([
      isHeldOut ? { block: lockedBlockOf(chain) } : retrieval.choose(chain, toText(input), deadline - Date.now()),
      ownLessonsOf(chain, isHeldOut ? undefined : run.identity.userId),
    ]);
    // The notice of a `forget` comes before its commit, and before this process's next read.
    const going = notices.bulletsQuotedIn(whole);
    const block =
      going.length === 0
        ? whole
        : retrieval.blockWith(
            chain,
            whole.bulletIds.filter((id) => !going.includes(id)),
          );
    const serving = { ...read, ...chosen, ...own, ...(going.length > 0 && { forgotten: going.map(hashOf) }) };
    return { block, ...shown, serving, holdout, ...(ownLessons && { ownLessons }) };
  }

  /** A locked lesson may be essential, and a measurement must not take it away. */
  function lockedBlockOf(chain: Chain): Served['block'] {
    return retrieval.blockOf(retrieval.visible(chain).filter(({ locked }) => locked));
  }

  async function ownLessonsOf(chain: Chain, userId: string | undefined): Promise<OwnPart> {
    if (userId === undefined) return {};
    try {
      const sent = await parts.ownLessons.recent(chain, userId, Math.max(deadline - Date.now(), minWaitMs));
      const known = parts.ownLessons.known(chain, userId);
      const outranked = (known ?? []).flatMap((each) => (sent.some(({ id }) => id === each.id) ? [] : hashOf(each.id)));
      return {
        ownLessons: ownPartOf(sent),
        ...(sent.length + outranked.length > 0 && { own: { sent: sent.length, outranked } }),
        ...(!known && { isOwnLate: true }),
      };
    } catch (error) {
      events.report(storeFailure(error));
      return { isOwnLate: true };
    }
  }

  async function repeated(pin: OpenRun, run: OpenRun): Promise<Served> {
    const served = await (pin.served as Promise<Served>);
    const { revisions, own, keptFrom = pin.id } = served.serving ?? {};
    const serving = { at: Date.now(), revisions, keptFrom };
    // Whoever else sends that conversation is not that user.
    return pin.identity.userId === run.identity.userId
      ? { ...served, serving: { ...serving, own } }
      : { ...served, serving, ownLessons: undefined };
  }

  return (run, input, pin) =>
    inSpan('ace.start_run', { 'ace.name': settings.name }, async (span) => {
      // A run that repeats another's block is in that run's arm, whatever its own ids would say.
      run.served ??= pin?.served
        ? repeated(pin, run)
        : recent.then((chain) => serveAnew(chain, run, input, pin !== undefined));
      const kept = notices.withoutForgotten(await run.served);
      const served: Served = kept.block
        ? kept
        : { ...kept, block: retrieval.blockOf([]), serving: { withheld: 'forgotten' } };
      span.setAttributes({
        'ace.bullets': served.block.bulletIds.length,
        'ace.revision': served.revision,
        'ace.held_out': served.holdout?.isHeldOut,
      });
      return served;
    });
}
