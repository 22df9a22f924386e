import type { ApiOutput } from '@ace/server';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Visible } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { percent, scopeName } from '../parts/words.ts';
import { outcomes, ResultTag, reasonText } from '../runs/learning.tsx';
import { linkTo, useSession } from '../shell/session.ts';

type ListedRun = ApiOutput<'listRuns'>['runs'][number];
type Match = NonNullable<ListedRun['matches']>[number];

const labels: Record<Match['source'], string | undefined> = {
  input: undefined,
  output: 'Answer',
  feedback: 'Feedback',
  history: 'Earlier',
};

/** What the search found in each text, or else how that begins. */
function excerptsOf({ input, output, feedback, matches = [] }: ListedRun): Match[] {
  const texts: [Match['source'], string | undefined][] = [
    ['input', input ?? 'Feedback has arrived, but its run has not.'],
    ['output', output],
    ['feedback', feedback.findLast(({ comment }) => comment)?.comment],
    ['history', undefined],
  ];
  return texts.flatMap(([source, text]) => {
    const found = matches.filter((match) => match.source === source);
    return found.length > 0 || !text ? found : { source, parts: [{ text: text.slice(0, 600), isMatch: false }] };
  });
}

function Excerpt({ source, parts }: Match): ReactNode {
  const label = labels[source];
  return (
    <p className={`text ${label ? 'lesser' : ''} ${parts.some(({ isMatch }) => isMatch) ? '' : 'clamp'}`}>
      {label && <b>{label}: </b>}
      {parts.map(({ text, isMatch }, index) => {
        const Part = isMatch ? 'mark' : 'span';
        return (
          <Part key={index}>
            <Visible>{text}</Visible>
          </Part>
        );
      })}
    </p>
  );
}

export function RunRow({ run }: { run: ListedRun }): ReactNode {
  const { scope } = useSession();
  // The mean of its sources, as Results counts it.
  const scores = run.feedback.flatMap(({ score, isFromParent }) => (isFromParent ? [] : (score ?? [])));
  const score = scores.length > 0 ? scores.reduce((sum, each) => sum + each) / scores.length : undefined;
  const isHeldUp = run.result.kind === 'pending' && run.learning.reason !== undefined;
  const needsReason = isHeldUp || ['waiting', 'refused', 'failed'].includes(run.result.kind);
  return (
    <Link className="item run-row" to={linkTo('runs/run', run.scope, { id: run.id })}>
      <div>
        {excerptsOf(run).map((excerpt, index) => (
          <Excerpt key={index} {...excerpt} />
        ))}
      </div>
      <p className="facts">
        <Time at={run.createdAt} />
        {run.scope.length > scope.length && <span>In {scopeName(run.scope)}</span>}
        {run.userId !== undefined && (
          <span>
            User <Visible>{run.userId}</Visible>
          </span>
        )}
        {run.outcome && run.outcome !== 'completed' && <span>{outcomes[run.outcome]}</span>}
        {needsReason && <span>{reasonText(run.result.reason)}</span>}
      </p>
      <div className="aside">
        <ResultTag result={run.result} />
        {score !== undefined && <span className="muted">Scored {percent(score)}</span>}
      </div>
    </Link>
  );
}
