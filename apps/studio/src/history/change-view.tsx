import type { ReactNode } from 'react';
import { useLive } from '../api/hooks.ts';
import type { Change } from '../api/types.ts';
import { Diff } from '../parts/diff.tsx';
import { Tag, type Tone } from '../parts/layout.tsx';
import { Text } from '../parts/text.tsx';
import { sentence } from '../parts/words.ts';
import { useSession } from '../shell/session.ts';

/** Only going back passes over a lock. A person who edits a locked lesson has it before their eyes. */
export const overridesLock = ({ type, before }: Change): boolean => type === 'rollback' && !!before?.locked;

/** By what became of the bullet, since one type of change, such as a rollback, can do any of these. */
function effectsOf({ type, before, after }: Change): [string, Tone][] {
  if (!before) return [after.status === 'active' ? ['Added', 'good'] : ['Retired', 'bad']];
  const effects: [string, Tone][] = [];
  if (before.status !== after.status)
    effects.push(after.status === 'active' ? ['Restored', 'good'] : ['Retired', 'bad']);
  if (before.content !== after.content) effects.push(['Reworded', 'blue']);
  if (before.section !== after.section) effects.push([`Moved from ${before.section} to ${after.section}`, 'plain']);
  if (before.locked !== after.locked) effects.push([after.locked ? 'Locked' : 'Unlocked', 'plain']);
  if (type === 'combine') effects.push(['Combined', 'plain']);
  if (type === 'conflict') effects.push(['May contradict another', 'unsure']);
  if (type === 'keep') effects.push(['Kept beside a similar one', 'plain']);
  return effects.length > 0 ? effects : [['Details changed', 'plain']];
}

/** A scope's history holds no text for a bullet that it only inherits. */
function InheritedText({ id }: { id: string }): ReactNode {
  const { scope } = useSession();
  const { data } = useLive('getPlaybook', { scope }, { includeRetired: 'true' });
  return <Text>{data?.bullets.find((bullet) => bullet.id === id)?.content ?? 'An inherited lesson.'}</Text>;
}

export function ChangeView({ change, children }: { change: Change; children?: ReactNode }): ReactNode {
  const { before, after, reason } = change;
  return (
    <div className="stack tight">
      <p className="facts">
        {effectsOf(change).map(([effect, tone]) => (
          <Tag key={effect} tone={tone}>
            {effect}
          </Tag>
        ))}
        {overridesLock(change) && <Tag tone="unsure">Locked lesson</Tag>}
        {children}
        {reason && <span>{sentence(reason)}</span>}
      </p>
      {before && before.content !== after.content ? (
        <Diff before={before.content} after={after.content} />
      ) : after.content ? (
        <Text>{after.content}</Text>
      ) : (
        <InheritedText id={after.id} />
      )}
    </div>
  );
}
