import type { ReactNode } from 'react';
import type { Stats } from '../api/types.ts';
import { Card } from '../parts/layout.tsx';
import { counted, percent, points } from '../parts/words.ts';
import { answerFor } from './answer.ts';

type Holdout = NonNullable<Stats['holdout']>;

function Interval({ lift, interval: [low, high] }: { lift: number; interval: Holdout['interval'] }): ReactNode {
  const reach = Math.max(Math.abs(low), Math.abs(high), Math.abs(lift), 0.05) * 1.15;
  const x = (value: number): string => `${50 + (value / reach) * 50}%`;
  return (
    <svg className="interval" aria-hidden="true">
      <line className="axis" x2="100%" y1={22} y2={22} />
      <line className="span" x1={x(low)} x2={x(high)} y1={22} y2={22} />
      <line className="zero" x1="50%" x2="50%" y1={8} y2={36} />
      <circle cx={x(lift)} cy={22} r={7} />
      <text y={54}>Worse</text>
      <text x="50%" y={54} textAnchor="middle">
        No difference
      </text>
      <text x="100%" y={54} textAnchor="end">
        Better
      </text>
    </svg>
  );
}

function Comparison({ withPlaybook, heldOut, lift, interval, verdict, share }: Holdout): ReactNode {
  const [answer, tone] = answerFor({ verdict, interval });
  const arm = ({ count, meanScore }: Holdout['heldOut']): string =>
    meanScore === undefined ? 'no score yet' : `${percent(meanScore)} over ${counted(count, 'conversation')}`;
  return (
    <div className={`stack tight ${tone}`}>
      <p className="figure verdict">{answer}</p>
      <p>
        Average score with the playbook: <b>{arm(withPlaybook)}</b>. Without it: <b>{arm(heldOut)}</b>.
      </p>
      {lift !== undefined && (
        <>
          <p>
            That is a difference of {points(lift)} points. Allowing for chance, the true difference is very likely (95%)
            between {points(interval[0])} and {points(interval[1])}.
          </p>
          <Interval lift={lift} interval={interval} />
        </>
      )}
      <p className="muted">
        {Number((share * 100).toPrecision(3))}% of conversations get only the locked lessons, so that there is something
        fair to compare with. This covers all time.
      </p>
    </div>
  );
}

export function Lift({ holdout }: Pick<Stats, 'holdout'>): ReactNode {
  return (
    <Card title="Does the playbook help?">
      {holdout ? (
        <Comparison {...holdout} />
      ) : (
        <p>
          Scores can rise for many reasons. To find out, set <code>holdout: 0.1</code> in your app: one conversation in
          ten then gets only the locked lessons, and the two groups are compared here.
        </p>
      )}
    </Card>
  );
}
