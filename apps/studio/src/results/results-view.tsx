import { memo, type ReactNode, useState } from 'react';
import { useLive } from '../api/hooks.ts';
import type { Stats } from '../api/types.ts';
import { View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { counted, number, percent, sum } from '../parts/words.ts';
import { useSession } from '../shell/session.ts';
import { Bill } from './bill.tsx';
import { Chart, type Series } from './chart.tsx';
import { Lift } from './lift.tsx';
import { PolicyCard } from './policy.tsx';
import { Tenants } from './tenants.tsx';
import './results.css';

type Day = Stats['days'][number];

const tokensOf = ({ usage }: Day): number =>
  sum(Object.values(usage).map((role) => role.inputTokens + role.outputTokens));

function Panel({
  title,
  figure,
  series,
  children,
}: {
  title: string;
  figure: string | false;
  series: Series;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="card stack tight">
      <h2>{title}</h2>
      {figure && <p className="figure">{figure}</p>}
      <p className="muted">{children}</p>
      {figure && <Chart series={series} />}
    </section>
  );
}

const Charts = memo(({ days, budget, playbook, holdout, runs }: Stats): ReactNode => {
  const { scope } = useSession();
  const pointsOf = (value: (day: Day) => number | undefined): Series['points'] =>
    days.map((day) => ({ date: day.date, value: value(day) }));
  const scored = sum(days.map(({ scoredRuns }) => scoredRuns));
  const mean = sum(days.map(({ scoredRuns, meanScore = 0 }) => scoredRuns * meanScore)) / scored;
  const tokens = sum(days.map(tokensOf));
  const calls = sum(days.flatMap(({ usage }) => Object.values(usage).map((role) => role.calls)));
  return (
    <>
      <Panel
        title="Score"
        figure={scored > 0 && percent(mean)}
        series={{ title: 'Score', points: pointsOf((day) => day.meanScore), format: percent, max: 1 }}
      >
        {scored > 0
          ? `The average of ${counted(scored, 'run')} with a score${holdout ? ', not counting those held out for comparison' : ''}.`
          : 'No run of this period has been counted. Give feedback on one under Runs.'}
        {runs.pending > 0 && ' Runs that are waiting to learn may not be counted yet.'}
      </Panel>
      <div className="halves">
        <Panel
          title="Playbook size"
          figure={counted(playbook.bullets, 'lesson')}
          series={{ title: 'Lessons', points: pointsOf((day) => day.playbook.bullets), format: number }}
        >
          {scope.length > 0 && 'Inherited lessons are not counted. '}
          Together {counted(playbook.tokens, 'token')}. Tokens are the word pieces that models charge for.
        </Panel>
        <Panel
          title="Cost of learning"
          figure={tokens > 0 && counted(tokens, 'token')}
          series={{ title: 'Tokens', points: pointsOf(tokensOf), format: number, bars: true }}
        >
          {tokens > 0
            ? `Spent in ${counted(calls, 'model call')} to draw lessons from feedback.`
            : 'Nothing was spent in this period.'}{' '}
          Today: {number(budget.used)}
          {budget.limit !== undefined && ` of ${number(budget.limit)} allowed`}.
        </Panel>
      </div>
    </>
  );
});

export function ResultsView(): ReactNode {
  const { scope } = useSession();
  const [days, setDays] = useState(30);
  const stats = useLive('getStats', { scope }, { days }, { everyMs: 30_000, keepsLast: true });
  const period = (
    <div>
      <select aria-label="Period" value={days} onChange={({ target }) => setDays(Number(target.value))}>
        {[7, 30, 90, 365].map((count) => (
          <option key={count} value={count}>
            {count} days
          </option>
        ))}
      </select>
    </div>
  );
  return (
    <View title="Results" lead="How the agent is doing, and what learning costs." action={period}>
      <Loaded query={stats}>
        {(data) => (
          <>
            <Lift holdout={data.holdout} />
            <Charts {...data} />
            <Tenants days={days} />
            <Bill days={data.days} />
            <PolicyCard />
          </>
        )}
      </Loaded>
    </View>
  );
}
