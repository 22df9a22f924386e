import type { ReactNode } from 'react';
import { write } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import type { Run } from '../api/types.ts';
import { Tag, type Tone } from '../parts/layout.tsx';
import { Failure } from '../parts/loaded.tsx';
import { Text, Visible } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { useSession } from '../shell/session.ts';
import { feedbackText } from './evidence.tsx';
import { reasonText } from './learning.tsx';

type Feedback = Run['feedback'][number];

const outcomes: Record<Feedback['outcome'], [string, Tone]> = {
  pending: ['In line', 'blue'],
  learned: ['Learned', 'good'],
  waiting: ['Its lesson waits', 'unsure'],
  refused: ['Taught nothing', 'plain'],
  withdrawn: ['Withdrawn', 'plain'],
  unmatched: ['Matches no run', 'bad'],
};

function FeedbackRow({ run: { id, scope }, feedback }: { run: Run; feedback: Feedback }): ReactNode {
  const { mayEdit } = useSession();
  const action = useAction();
  const { source, trusted = false, userId, isFromParent, outcome } = feedback;
  const [title, tone] = outcomes[outcome];
  const withdraw = (): void =>
    action.run(() => write('withdrawFeedback', { scope, id }, { source, trusted, userId }), 'Feedback withdrawn.');
  return (
    <div className="stack tight">
      <p className="facts">
        <b>From {source.replace(/^studio:.*/, 'studio')}</b>
        {userId && <span>{userId}</span>}
        {trusted && <Tag hint="Its lesson goes live for the whole scope.">Trusted</Tag>}
        <Time at={feedback.createdAt} />
      </p>
      <Text>{feedbackText(feedback)}</Text>
      <div className="row apart">
        <p className="row">
          <Tag tone={tone}>{title}</Tag>
          <span>
            <Visible>{reasonText(feedback.reason)}</Visible>
          </span>
        </p>
        {mayEdit && outcome !== 'withdrawn' && !isFromParent && (
          <button type="button" onClick={withdraw}>
            Withdraw
          </button>
        )}
      </div>
      <Failure error={action.error} />
    </div>
  );
}

/** Each feedback on a run, oldest first, with what came of it. */
export function FeedbackList({ run }: { run: Run }): ReactNode {
  return [...run.feedback, ...(run.withdrawnFeedback ?? [])]
    .sort((a, b) => a.createdAt.localeCompare(b.createdAt))
    .map((each) => (
      <FeedbackRow
        key={JSON.stringify([each.source, each.trusted, each.userId, each.createdAt])}
        run={run}
        feedback={each}
      />
    ));
}
