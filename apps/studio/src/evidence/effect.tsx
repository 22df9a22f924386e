import type { ReactNode } from 'react';
import type { Playbook } from '../api/types.ts';
import { Tag } from '../parts/layout.tsx';
import { counted, number, points } from '../parts/words.ts';

export type Effect = NonNullable<Playbook['bullets'][number]['effect']>;

export const netOf = ({ fixed, broken }: Effect): number => fixed - broken;

export const describeCounts = (subject: string, { runs, fixed, broken }: Omit<Effect, 'from'>): string =>
  `Of ${counted(runs, 'run')}, ${subject} fixed ${number(fixed)} and broke ${number(broken)}.`;

export const describeInterval = ([low, high]: [number, number]): string =>
  `Allowing for chance, the share of right answers very likely (95%) changes by ${points(low, 0)} to ${points(high, 0)} points.`;

export function EffectTag({ effect }: { effect: Effect | undefined }): ReactNode {
  if (!effect) return <Tag hint="Nothing has measured whether it helps.">Untried</Tag>;
  const { runs, fixed, broken } = effect;
  const net = netOf(effect);
  return (
    <Tag
      tone={net > 0 ? 'good' : net < 0 ? 'bad' : 'unsure'}
      hint={`Measured by answering ${counted(runs, 'stored run')} without it and with it.`}
    >
      Fixed {number(fixed)}, broke {number(broken)}
    </Tag>
  );
}
