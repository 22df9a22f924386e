import * as z from 'zod/mini';
import type { Playbook } from '../ace-playbook.ts';
import { AceError } from '../errors.ts';
import type { Lifecycle } from '../lifecycle.ts';
import type { Draft } from '../playbook/draft.ts';
import type { Revision, Scope } from '../playbook/types.ts';
import { readWatch, restarted } from '../stats/watch.ts';
import type { Documents } from '../store/documents.ts';
import type { Playbooks } from '../store/playbooks.ts';
import { validate } from '../validate.ts';
import { bySchema, checkRevisionSeen } from './check-seen.ts';
import { nothingMerged, type PlaybookWriter } from './playbook-writer.ts';
import { undo, undoAlone } from './undo.ts';

const revisionSchema = z.int().check(z.minimum(0));
const historySchema = z.strictObject({
  after: z._default(revisionSchema, 0),
  limit: z.optional(z.int().check(z.minimum(1))),
});
const rollbackSchema = z.strictObject({ seen: z.optional(revisionSchema), by: bySchema });
const undoSchema = z.strictObject({ by: bySchema });

interface Parts {
  writer: PlaybookWriter;
  playbooks: Playbooks;
  documents: Documents;
  lifecycle: Lifecycle;
}

export function historyApi(parts: Parts, scope: Scope): Pick<Playbook, 'history' | 'rollback' | 'undo'> {
  const { writer, playbooks, lifecycle } = parts;

  /** The revisions that follow the named one. With a `first` of 1, they begin with it. */
  async function since(draft: Draft, named: number, first: 0 | 1): Promise<Revision[]> {
    if (!Number.isInteger(named) || named < first || named > draft.baseRevision) {
      const range =
        draft.baseRevision < first ? 'There are none yet.' : `They run from ${first} to ${draft.baseRevision}.`;
      throw new AceError('not-found', `There is no such revision. ${range}`);
    }
    const later = await playbooks.history(scope, { after: named - first });
    return later.filter(({ revision }) => revision <= draft.baseRevision);
  }

  async function goBack(by: string | undefined, edit: (draft: Draft) => Promise<void>): Promise<{ revision: number }> {
    lifecycle.assertWritable();
    const { revision } = await writer.write(scope, {
      source: 'rollback',
      refine: 'none',
      by,
      async edit(draft) {
        await edit(draft);
        const watch = await readWatch(parts.documents, scope);
        // The scores that `autoRollback` has seen are of what has just been undone.
        const documents =
          watch.version > 0 && draft.changes.length > 0 ? [restarted(watch, draft.baseRevision + 1)] : [];
        if (draft.fits(draft.size())) return { ...nothingMerged(), documents };
        throw new AceError(
          'limit-exceeded',
          'The playbook would be over its size limit. Retire some lessons, or raise maxPlaybookTokens or maxBullets.',
        );
      },
    });
    return { revision };
  }

  return {
    async history(options = {}) {
      return structuredClone(await playbooks.history(scope, validate(historySchema, options, 'The history query')));
    },

    async rollback(target, decision = {}) {
      const { seen, by } = validate(rollbackSchema, decision, 'The decision');
      return goBack(by, async (draft) => {
        if (seen !== undefined) await checkRevisionSeen(playbooks, draft, seen);
        undo(draft, await since(draft, target, 0), `rolled back to revision ${target}`);
      });
    },

    async undo(target, decision = {}) {
      return goBack(validate(undoSchema, decision, 'The decision').by, async (draft) => {
        const [revision, ...later] = await since(draft, target, 1);
        undoAlone(draft, revision as Revision, later);
      });
    },
  };
}
