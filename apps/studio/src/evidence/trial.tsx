import type { ApiOutput } from '@ace/server';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Scope } from '../api/types.ts';
import { Loaded } from '../parts/loaded.tsx';
import { Visible } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { counted } from '../parts/words.ts';
import { linkTo } from '../shell/session.ts';
import { describeCounts, describeInterval } from './effect.tsx';
import { TryIt } from './try-it.tsx';
import { Verdict, WordingAnswers, Wordings } from './wordings.tsx';

type Evidence = ApiOutput<'getBulletEvidence'>;
type TrialStory = NonNullable<Evidence['trial']>;

/** For when the run that held the trial's own reason is gone. */
const reasons = {
  passed: 'it fixed its run',
  failed: 'it did not fix its run, or it broke another',
  untried: 'nothing showed whether it fixes its run',
};

interface RunsProps {
  title: string;
  scope: Scope;
  runs: TrialStory['fixed'];
  unnamed?: number | undefined;
}

function Runs({ title, scope, runs, unnamed = 0 }: RunsProps): ReactNode {
  if (runs.length + unnamed === 0) return null;
  return (
    <div className="stack tight">
      <p className="muted">{title}</p>
      <ul className="runs-named">
        {runs.map(({ id, input }) => (
          <li key={id}>
            {input === undefined ? (
              'A run that is no longer stored'
            ) : (
              <Link to={linkTo('runs/run', scope, { id })}>
                <Visible>{input}</Visible>
              </Link>
            )}
          </li>
        ))}
        {unnamed > 0 && <li>{counted(unnamed, 'run')} to which no link is kept</li>}
      </ul>
    </div>
  );
}

function OwnTrial({ scope, verdict, fixed, kept, broken, unnamed, record }: TrialStory): ReactNode {
  const isFixed = !record || fixed.some(({ id }) => id === record.run.id);
  return (
    <div className="stack">
      <Verdict verdict={verdict} reason={record?.reason ?? reasons[verdict]} />
      <Runs
        title={isFixed ? 'It fixed' : 'It was tried on'}
        scope={scope}
        runs={isFixed ? fixed : [record.run]}
        unnamed={unnamed?.fixed}
      />
      {record ? (
        <WordingAnswers {...record} />
      ) : (
        <p className="muted">
          The answers before and after are gone. They are kept only with the run that taught it, which has expired, was
          forgotten or learned from anew, or was a row of training.
        </p>
      )}
      <Runs title="It broke" scope={scope} runs={broken} unnamed={unnamed?.broken} />
      <Runs title="Right with it too" scope={scope} runs={kept} unnamed={unnamed?.kept} />
      {record && record.lost.length > 0 && (
        <details>
          <summary>{counted(record.lost.length, 'other wording')} lost</summary>
          <Wordings wordings={record.lost} />
        </details>
      )}
    </div>
  );
}

function Findings({ effect, trial, removal }: Evidence): ReactNode {
  const isMeasuredAbove = effect && !(effect.from === 'trial' ? trial : removal);
  return (
    <>
      {trial && <OwnTrial {...trial} />}
      {!trial && !effect && <Verdict verdict="untried" reason="no trial of this wording is on record here" />}
      {isMeasuredAbove && (
        <p>It was tried in a scope above yours, whose runs you cannot see. {describeCounts('the lesson', effect)}</p>
      )}
      {removal && effect && (
        <div className="stack">
          <div className="stack tight">
            <p>
              <b>Measured against the playbook without it.</b> {describeCounts('the lesson', effect)}
            </p>
            <p className="muted">
              <Time at={removal.createdAt} />. {describeInterval(removal.interval)} The answers are not kept.
            </p>
          </div>
          <Runs
            title="Right only with it"
            scope={removal.scope}
            runs={removal.fixed}
            unnamed={effect.fixed - removal.fixed.length}
          />
          <Runs
            title="Right only without it"
            scope={removal.scope}
            runs={removal.broken}
            unnamed={effect.broken - removal.broken.length}
          />
        </div>
      )}
    </>
  );
}

interface Props {
  scope: Scope;
  of: { proposal: string } | { bullet: string; isActive: boolean };
}

/** What is known of whether a proposal or a lesson works, and a way to find out more. */
export function Trial({ scope, of }: Props): ReactNode {
  const [route, id] =
    'proposal' in of ? (['getProposalEvidence', of.proposal] as const) : (['getBulletEvidence', of.bullet] as const);
  const evidence = useLive(route, { scope, id }, {}, { everyMs: 10_000 });
  return (
    <div key={id} className="divided">
      <Loaded query={evidence}>{(data) => <Findings {...data} />}</Loaded>
      {'proposal' in of ? (
        <TryIt scope={scope} change={() => of} />
      ) : (
        of.isActive && <TryIt scope={scope} change={() => ({ remove: id })} title="Try removing it" />
      )}
    </div>
  );
}
