import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Scope } from '../api/types.ts';
import { Capped } from '../parts/capped.tsx';
import { Text, Visible } from '../parts/text.tsx';
import { counted } from '../parts/words.ts';
import { linkTo } from '../shell/session.ts';
import { Answers } from './answers.tsx';
import { describeCounts, describeInterval } from './effect.tsx';
import type { TryChange, TryReport } from './use-try.ts';

const verdicts = { better: 'That helps.', worse: 'That does harm.', 'cannot tell': 'That could be chance.' };

export function summaryOf(change: TryChange, { rows, fixed, broken, unscored, verdict }: TryReport): string {
  const runs = rows.length - unscored.length;
  if (runs === 0) return `Of ${counted(rows.length, 'run')}, none could be answered and scored.`;
  const subject = 'remove' in change ? 'removing the lesson' : 'the change';
  if (fixed.length + broken.length === 0) return `On ${counted(runs, 'run')}, ${subject} made no difference.`;
  return `${describeCounts(subject, { runs, fixed: fixed.length, broken: broken.length })} ${verdicts[verdict]}`;
}

export function TryResult({
  scope,
  change,
  report,
}: {
  scope: Scope;
  change: TryChange;
  report: TryReport;
}): ReactNode {
  const { rows, fixed, broken, unscored, interval } = report;
  const changed = new Set([...fixed, ...broken, ...unscored]);
  const same = [...rows.keys()].filter((index) => !changed.has(index));
  const text = 'add' in change ? change.add : 'content' in change ? change.content : undefined;
  const [now, then] = 'remove' in change ? ['With the lesson', 'Without the lesson'] : ['Now', 'With the change'];

  const group = (title: string, indexes: number[], isOpen: boolean): ReactNode =>
    indexes.length > 0 && (
      <details open={isOpen}>
        <summary>
          {title}: {counted(indexes.length, 'run')}
        </summary>
        <div className="divided">
          <Capped items={indexes.flatMap((index) => rows[index] ?? [])} first={3}>
            {({ runId = '', input, before, after }) => (
              <div key={runId} className="stack tight">
                <Link className="clamp" to={linkTo('runs/run', scope, { id: runId })}>
                  <Visible>{input}</Visible>
                </Link>
                <Answers
                  sides={[
                    { title: now, output: before?.output, passes: before?.passes },
                    { title: then, output: after?.output, passes: after?.passes },
                  ]}
                />
                {!(before && after) && <p className="muted">It could not be answered both times.</p>}
              </div>
            )}
          </Capped>
        </div>
      </details>
    );

  return (
    <>
      {text !== undefined && <Text className="muted">{`The wording that was tried: ${text}`}</Text>}
      {fixed.length + broken.length > 0 && <p className="muted">{describeInterval(interval)}</p>}
      {group('Broken', broken, true)}
      {group('Fixed', fixed, true)}
      {group('Neither fixed nor broken', same, false)}
      {group('Not scored', unscored, false)}
    </>
  );
}
