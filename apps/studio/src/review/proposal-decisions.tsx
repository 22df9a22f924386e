import { type ReactNode, useEffect } from 'react';
import { useAction } from '../api/hooks.ts';
import type { Proposal } from '../api/types.ts';
import { Failure } from '../parts/loaded.tsx';
import { singleClick } from '../parts/single-click.ts';
import { useSession } from '../shell/session.ts';
import { announce } from '../shell/toast.tsx';
import { useDraftSubject } from './draft-dialog.tsx';
import { decisionsFor, proposalItem } from './items.ts';

/** For one of many in a list, so without shortcuts. The view needs a `DraftDialog`. */
export function ProposalDecisions({ proposal }: { proposal: Proposal }): ReactNode {
  const { mayEdit } = useSession();
  const action = useAction();
  const [, setSubject] = useDraftSubject();
  const item = proposalItem(proposal);
  // A refused lesson is about to leave the list, and its notice with it.
  useEffect(() => void (action.error && announce(action.error.message)), [action.error]);
  if (!mayEdit) return null;
  return (
    <>
      <div className="row">
        {decisionsFor(item).map(({ title, done, draft, send }) => (
          <button
            key={title}
            type="button"
            onClick={singleClick(() => (draft ? setSubject({ item }) : action.run(() => send(() => ''), done)))}
          >
            {title}
          </button>
        ))}
      </div>
      <Failure error={action.error} />
    </>
  );
}
