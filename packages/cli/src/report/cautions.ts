import { counted, whole } from './figures.ts';
import type { Report } from './types.ts';

function rowNumbers(rows: { row: number }[]): string {
  const shown = rows.slice(0, 5).map(({ row }) => row);
  const more = rows.length > shown.length ? ` and ${whole(rows.length - shown.length)} more` : '';
  return `${rows.length === 1 ? 'row' : 'rows'} ${shown.join(', ')}${more}`;
}

/** What a reader should know before trusting the verdict. */
export function cautionsOf({ training, comparison, online, evaluation }: Report): string[] {
  const cautions: string[] = [];
  if (training && training.stopReason !== 'finished') {
    const cause = training.stopReason === 'budget' ? 'The budget ran out' : 'Repeated errors stopped the run';
    cautions.push(`${cause} after ${counted(training.examplesSeen, 'training example')}.`);
  }
  for (const [scored, noun] of [
    [comparison ?? evaluation, training ? 'test row' : 'row'],
    [online, 'online row'],
  ] as const) {
    if (!scored?.errorRows) continue;
    const fairness = 'gain' in scored ? ' A model call that failed on the "before" side is not counted as a gain.' : '';
    cautions.push(
      `Errors hit ${whole(scored.errorRows)} of ${counted(scored.rows, noun)}; a failed answer scores 0.${fairness}`,
    );
  }
  if (!training) return cautions;

  if (training.proposals > 0) {
    const waiting = `${counted(training.proposals, 'change')} must be approved with \`ace review\``;
    cautions.push(`${waiting}. Until then the live playbook is not the one that was scored.`);
  }
  for (const set of ['test', 'validation'] as const) {
    const rows = training.overlap[set];
    if (rows.length === 0) continue;
    const verb = rows.length === 1 ? 'is' : 'are';
    cautions.push(
      `${counted(rows.length, `${set} row`)} ${verb} also in the training data, which can inflate the ${set} score (${rowNumbers(rows)}).`,
    );
  }
  const { copiedExamples: copies, bullets } = training;
  if (copies > 0) {
    cautions.push(
      `${counted(copies, 'bullet')} ${copies === 1 ? 'copies' : 'copy'} a training input word for word, and may only memorise its answer.`,
    );
  }
  const doubtful = bullets.filter(({ evidenceAgainst }) => evidenceAgainst).length;
  if (doubtful > 0)
    cautions.push(`The evidence is against ${whole(doubtful)} of ${counted(bullets.length, 'bullet')}.`);
  return cautions;
}
