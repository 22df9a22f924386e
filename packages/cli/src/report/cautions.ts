import { counted, whole } from '../shared/figures.ts';
import type { Report, Training } from './types.ts';

function rowNumbers(rows: { row: number }[]): string {
  const shown = rows.slice(0, 5).map(({ row }) => row);
  const more = rows.length > shown.length ? ` and ${whole(rows.length - shown.length)} more` : '';
  return `${rows.length === 1 ? 'row' : 'rows'} ${shown.join(', ')}${more}`;
}

function scoredNothing({ rollingMean: { curve }, validation }: Training, test: Report['comparison']): boolean {
  const scores = [...curve.map(({ score }) => score), validation?.after, test?.before.score, test?.after.score];
  return curve.length > 0 && !scores.some(Boolean);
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
    if (scored && 'distinctInputs' in scored && scored.distinctInputs < scored.rows) {
      cautions.push(
        `The ${counted(scored.rows, noun)} hold ${counted(scored.distinctInputs, 'distinct input')}. Repeats add no evidence, so the intervals are wider.`,
      );
    }
    if (!scored?.errorRows) continue;
    const fairness = 'gain' in scored ? ' A model call that failed on the "before" side is not counted as a gain.' : '';
    cautions.push(
      `Errors hit ${whole(scored.errorRows)} of ${counted(scored.rows, noun)}; a failed answer scores 0.${fairness}`,
    );
  }
  if (!training) return cautions;

  if (training.stopReason !== 'errors' && scoredNothing(training, comparison)) {
    cautions.push('Every answer scored 0, so check the metric and the instructions. `ace eval` shows the answers.');
  }
  if (training.examplesSeenEarlier > 0) {
    const earlier = counted(training.examplesSeenEarlier, 'training example');
    cautions.push(
      `This run started from what an earlier one published after ${earlier}. That run's gain is not counted here.`,
    );
  }
  if (training.leftOut > 0) {
    cautions.push(
      `Publishing left out ${counted(training.leftOut, 'change')}, as the playbook changed meanwhile. The live playbook is not the one that was scored.`,
    );
  }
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
  if (training.testRowsInValidation > 0) {
    cautions.push(
      `The winner was chosen on ${whole(training.testRowsInValidation)} of the test rows, which are validation rows too. That can inflate the gain.`,
    );
  }
  const { copiedExamples: copies, bullets } = training;
  if (copies > 0) {
    cautions.push(
      `${counted(copies, 'lesson')} ${copies === 1 ? 'copies' : 'copy'} a training input word for word, and may only memorise its answer.`,
    );
  }
  const doubtful = bullets.filter(({ evidenceAgainst }) => evidenceAgainst).length;
  if (doubtful > 0)
    cautions.push(`The evidence is against ${whole(doubtful)} of ${counted(bullets.length, 'lesson')}.`);
  return cautions;
}
