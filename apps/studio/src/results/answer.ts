import type { Stats } from '../api/types.ts';
import type { Tone } from '../parts/layout.tsx';

const smallLift = 0.03;

/** An interval that spans zero calls for patience only while it is wide. */
export function answerFor({
  verdict,
  interval,
}: Pick<NonNullable<Stats['holdout']>, 'verdict' | 'interval'>): [string, Tone] {
  if (verdict === 'better') return ['Yes. The agent does better with it.', 'good'];
  if (verdict === 'worse') return ['No. The agent does worse with it.', 'bad'];
  const isSmall = interval.every((end) => Math.abs(end) <= smallLift);
  return [isSmall ? 'It makes little or no difference.' : 'It is too early to tell.', 'unsure'];
}
