import type { ReactNode } from 'react';
import { write } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import type { Run } from '../api/types.ts';
import { Tag, type Tone } from '../parts/layout.tsx';
import { Failure } from '../parts/loaded.tsx';
import { sentence } from '../parts/words.ts';

export const results: Record<Run['result']['kind'], [string, Tone]> = {
  none: ['No feedback yet', 'plain'],
  pending: ['In line to learn', 'blue'],
  learned: ['Taught a lesson', 'good'],
  waiting: ['Its lesson waits', 'unsure'],
  refused: ['Its lesson was refused', 'plain'],
  'no-lesson': ['No lesson drawn', 'plain'],
  skipped: ['Skipped', 'plain'],
  failed: ['Learning failed', 'bad'],
};

export const outcomes: Record<NonNullable<Run['outcome']>, string> = {
  completed: 'Finished',
  'cut-off': 'Cut off',
  waiting: 'Waiting for a tool',
  aborted: 'Stopped',
  failed: 'Ended in an error',
  abandoned: 'Never finished',
};

const plainReasons = new Map([
  ['it was held out', 'It was held out, for comparison.'],
  ['a success that was not sampled', 'It went well, and ACE studies only some of those.'],
]);

export const reasonText = (reason: string): string => plainReasons.get(reason) ?? sentence(reason);

export function ResultTag({ result }: Pick<Run, 'result'>): ReactNode {
  const [title, tone] = results[result.kind];
  return <Tag tone={tone}>{title}</Tag>;
}

export function Retry({ id, scope }: Pick<Run, 'id' | 'scope'>): ReactNode {
  const action = useAction();
  const retry = (): void => action.run(() => write('retryRun', { scope, id }, {}), 'Back in line for learning.');
  return (
    <>
      <div>
        <button type="button" onClick={retry}>
          Try learning again
        </button>
      </div>
      <Failure error={action.error} />
    </>
  );
}
