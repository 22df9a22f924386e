import type { DayStats, Stats } from '@ace/core';
import { counted, percent, points, range, sum, whole } from '../../shared/figures.ts';

const verdicts = {
  better: 'The playbook helps.',
  worse: 'The playbook does harm. See `ace history` and `ace rollback`.',
  'cannot tell': 'It is too early to tell whether the playbook helps.',
};

const scoreOf = (mean: number | undefined): string => (mean === undefined ? '-' : percent(mean));
const callsOf = ({ usage }: DayStats): number => sum(Object.values(usage).map(({ calls }) => calls));
const tokensOf = ({ usage }: DayStats): number =>
  sum(Object.values(usage).map((role) => role.inputTokens + role.outputTokens));

function describeLift({ holdout }: Stats): string[] {
  if (!holdout) return ['Lift: not measured. Set `holdout` in your app.'];
  const { share, withPlaybook, heldOut, lift, interval, verdict } = holdout;
  const arm = (label: string, { count, meanScore }: typeof heldOut): string =>
    `  ${label}: ${count > 0 ? `${scoreOf(meanScore)} over ${whole(count)} ${count === 1 ? 'user or conversation' : 'users or conversations'}` : 'no score yet'}`;
  return [
    lift === undefined
      ? 'Lift: unknown until both groups have a score.'
      : `Lift: ${points(lift)} points (95% interval ${range(interval, points)}). ${verdicts[verdict]}`,
    arm('With the playbook', withPlaybook),
    arm(`Held out (${percent(share)})`, heldOut),
  ];
}

function describeDays({ days }: Stats): string[] {
  const period = days.length === 1 ? 'today' : `in the last ${days.length} days`;
  const active = days.filter((day) => day.scoredRuns > 0 || callsOf(day) > 0 || day.block.calls > 0);
  if (active.length === 0) return [`No scores and no learning ${period}.`];
  const runs = sum(days.map(({ scoredRuns }) => scoredRuns));
  const mean = runs > 0 ? sum(days.map((day) => day.scoredRuns * (day.meanScore ?? 0))) / runs : undefined;
  const row = (label: string, ...cells: string[]): string =>
    label.padEnd(10) + cells.map((cell) => cell.padStart(13)).join('');
  return [
    `Scores and the cost of learning ${period} (UTC):`,
    row('Day', 'Scored runs', 'Mean score', 'Model calls', 'Tokens', 'Block tokens'),
    ...active.map((day) =>
      row(
        day.date,
        whole(day.scoredRuns),
        scoreOf(day.meanScore),
        whole(callsOf(day)),
        whole(tokensOf(day)),
        whole(day.block.inputTokens),
      ),
    ),
    row(
      'All',
      whole(runs),
      scoreOf(mean),
      whole(sum(days.map(callsOf))),
      whole(sum(days.map(tokensOf))),
      whole(sum(days.map(({ block }) => block.inputTokens))),
    ),
  ];
}

type Cost = DayStats['block'] & { outputTokens?: number };

function describeBill({ days }: Stats): string[] {
  const parts: Record<string, Cost[]> = {
    'The block, in your calls': days.map(({ block }) => block),
    Learning: days.flatMap(({ usage }) => [usage.reflector, usage.curator, usage.judge]),
    Trials: days.map(({ usage }) => usage.trial),
  };
  const all = Object.values(parts).flat();
  if (all.every(({ calls }) => calls === 0)) return [];
  const row = (label: string, cells: string[]): string =>
    label.padEnd(24) + cells.map((cell) => cell.padStart(13)).join('');
  const cellsOf = (costs: Cost[]): string[] =>
    [
      costs.map(({ calls }) => calls),
      costs.map(({ inputTokens, cachedTokens }) => inputTokens - cachedTokens),
      costs.map(({ cachedTokens }) => cachedTokens),
      costs.map(({ outputTokens = 0 }) => outputTokens),
    ].map((counts) => whole(sum(counts)));
  return [
    row('The whole bill', ['Calls', 'Fresh input', 'Cached input', 'Output']),
    ...Object.entries({ ...parts, All: all }).map(([label, costs]) => row(label, cellsOf(costs))),
  ];
}

function describeBudget({ budget: { used, limit } }: Stats): string {
  if (limit === undefined) return `Learning has used ${counted(used, 'token')} today.`;
  const state = used >= limit ? ' It is spent, so learning waits for the next UTC day.' : '';
  return `Learning has used ${whole(used)} of today's budget of ${counted(limit, 'token')}.${state}`;
}

export function describeStats(stats: Stats): string {
  const { runs, playbook } = stats;
  const state = [
    describeBudget(stats),
    `Runs: ${whole(runs.pending)} pending, ${whole(runs.failed)} failed.${runs.failed > 0 ? ' See `ace failed`.' : ''}`,
    `This scope's playbook: revision ${playbook.revision}, ${counted(playbook.bullets, 'lesson')}, about ${counted(playbook.tokens, 'token')}.`,
  ];
  return [describeLift(stats), describeDays(stats), describeBill(stats), state]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
