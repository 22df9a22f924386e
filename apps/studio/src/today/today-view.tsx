import type { ReactNode } from 'react';
import { useLive } from '../api/hooks.ts';
import { Empty, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Elsewhere } from '../shell/elsewhere.tsx';
import { useSession } from '../shell/session.ts';
import { Begin } from './begin.tsx';
import { failureNeedsIn } from './failure-needs.ts';
import { type Need, NeedItem, needsIn } from './needs.tsx';
import { useToday } from './use-today.ts';
import './today.css';

function Needs({ needs }: { needs: Need[] }): ReactNode {
  if (needs.length === 0) return null;
  return (
    <ul className="card divided">
      {needs.map((need) => (
        <NeedItem key={need.text} {...need} />
      ))}
    </ul>
  );
}

export function TodayView(): ReactNode {
  const { scope } = useSession();
  const failures = useLive(
    'listFailures',
    { scope },
    { includeBelow: 'true', days: 7, limit: 100 },
    { everyMs: 30_000 },
  );
  return (
    <View title="Today" lead="What needs a person, in this scope and those below it.">
      <Loaded query={useToday()}>
        {(today) => {
          const needs = [...needsIn(today, scope), ...failureNeedsIn(failures.data?.failures ?? [], scope)];
          return (
            <>
              <Needs needs={needs} />
              <Loaded query={failures}>
                {() =>
                  needs.length === 0 &&
                  today.hasRuns && (
                    <Empty title="Nothing needs you today">
                      No decision is waiting, and no failure keeps coming back.
                    </Empty>
                  )
                }
              </Loaded>
              {!today.hasLessons && <Elsewhere />}
              {!today.hasRuns && <Begin />}
            </>
          );
        }}
      </Loaded>
    </View>
  );
}
