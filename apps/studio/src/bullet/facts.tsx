import type { ReactNode } from 'react';
import type { Bullet } from '../api/types.ts';
import { Tag } from '../parts/layout.tsx';
import { number, scopeName } from '../parts/words.ts';
import { useSession } from '../shell/session.ts';

const origins = { learned: 'Learned', written: 'Written', imported: 'Imported' };

export function BulletFacts({ bullet }: { bullet: Bullet }): ReactNode {
  const { scope } = useSession();
  return (
    <p className="facts">
      <span>{origins[bullet.origin]}</span>
      <span>{bullet.id}</span>
      {bullet.scope.length < scope.length && <Tag tone="blue">Inherited from {scopeName(bullet.scope)}</Tag>}
      {bullet.locked && <Tag hint="Learning cannot change or remove it.">Locked</Tag>}
      {bullet.byPerson && bullet.origin === 'learned' && !bullet.locked && (
        <Tag hint="Learning only proposes to change it.">A person’s</Tag>
      )}
      {bullet.status === 'retired' && (
        <Tag tone="unsure" hint="The agent no longer reads it.">
          Retired
        </Tag>
      )}
    </p>
  );
}

export function BulletSummary({ bullet }: { bullet: Bullet }): ReactNode {
  return (
    <div className="row apart">
      <BulletFacts bullet={bullet} />
      <VoteCounts bullet={bullet} />
    </div>
  );
}

export function VoteCounts({ bullet: { helpful, harmful, forgiven = 0 } }: { bullet: Bullet }): ReactNode {
  const against = harmful - forgiven;
  return (
    <span className="muted">
      {helpful + against === 0 ? 'No votes yet' : `Voted ${number(helpful)} helpful, ${number(against)} harmful`}
    </span>
  );
}
