import type { ReactNode } from 'react';
import type { Playbook } from '../api/types.ts';
import { Tag } from '../parts/layout.tsx';
import { counted, number } from '../parts/words.ts';

export type Effect = NonNullable<Playbook['bullets'][number]['effect']>;

export const netOf = ({ fixed, broken }: Effect): number => fixed - broken;

export const describeCounts = (subject: string, { runs, fixed, broken }: Omit<Effect, 'from'>): string =>
  `Of ${counted(runs, 'run')}, ${subject} fixed ${number(fixed)} and broke ${number(broken)}.`;

const points = (share: number): string => `${share < 0 ? '−' : '+'}${Math.abs(share * 100).toFixed(0)}`;

export const describeInterval = ([low, high]: [number, number]): string =>
  `Allowing for chance, the share of right answers very likely (95%) changes by ${points(low)} to ${points(high)} points.`;

export function EffectTag({ effect }: { effect: Effect | undefined }): ReactNode {
  if (!effect) return <Tag hint="Nothing has measured whether it helps.">Untried</Tag>;
  const { runs, fixed, broken } = effect;
  const net = netOf(effect);
  const parts = [fixed > 0 && `fixed ${number(fixed)}`, broken > 0 && `broke ${number(broken)}`].filter(Boolean);
  const text = parts.join(', ').replace(/^./, (first) => first.toUpperCase()) || 'Changed none';
  return (
    <Tag
      tone={net > 0 ? 'good' : net < 0 ? 'bad' : 'unsure'}
      hint="Measured by answering stored runs without it and with it."
    >
      {text} of {counted(runs, 'run')}
    </Tag>
  );
}
