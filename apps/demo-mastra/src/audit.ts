import { createScorer, type MastraScorerEntry, notScorable, type ScorerRunInputForAgent } from '@mastra/core/evals';
import type { Food, Kitchen } from './kitchens.ts';
import { type Label, labelIn } from './label-printer.ts';

export const inDays = (days: number): string => `${days} ${days === 1 ? 'day' : 'days'}`;

export const isRight = (label: Label | undefined, { pattern, days }: Food): boolean =>
  label?.days === days && pattern.test(label.food);

/** An ordinary Mastra scorer. Its reason states the fact, since a tiny model learns nothing from a bare score. */
export function chartAudit(chart: Kitchen['charted']): MastraScorerEntry['scorer'] {
  function entryFor(input: ScorerRunInputForAgent | undefined): Kitchen['charted'][number] | undefined {
    const parts = input?.inputMessages.flatMap(({ content }) => content.parts) ?? [];
    return chart.find(({ pattern }) => parts.some((part) => part.type === 'text' && pattern.test(part.text)));
  }

  return createScorer({ id: 'chart-audit', description: 'Checks a label against the chart.', type: 'agent' })
    .generateScore(({ run }) => {
      const entry = entryFor(run.input);
      return entry ? Number(isRight(labelIn(run.output), entry)) : notScorable('The food is not on the chart.');
    })
    .generateReason(({ run, score }) => {
      const entry = entryFor(run.input);
      return entry && `${score === 1 ? 'Right' : 'Wrong'}. ${entry.name} can be kept for ${inDays(entry.days)}.`;
    });
}
