import { useWindowVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactNode, useCallback, useState } from 'react';
import { Link } from 'react-router';
import { BulletFacts, VoteCounts } from '../bullet/facts.tsx';
import { EffectTag } from '../evidence/effect.tsx';
import { Text } from '../parts/text.tsx';
import { counted } from '../parts/words.ts';
import { linkTo, useSession } from '../shell/session.ts';
import type { Bullet, Row } from './rows.ts';

const BulletRow = memo(({ bullet }: { bullet: Bullet }): ReactNode => {
  const { scope, isAdmin } = useSession();
  const cells = (
    <>
      <Text className={isAdmin ? 'clamp' : ''}>{bullet.content}</Text>
      <BulletFacts bullet={bullet} />
      <div className="aside">
        <EffectTag effect={bullet.effect} />
        <VoteCounts bullet={bullet} />
      </div>
    </>
  );
  return isAdmin ? (
    <Link className="item" to={linkTo('playbook/bullet', scope, { id: bullet.id })}>
      {cells}
    </Link>
  ) : (
    <div className="item">{cells}</div>
  );
});

/** Only the rows near the window are in the page. */
export function BulletList({ rows }: { rows: Row[] }): ReactNode {
  const [list, setList] = useState<HTMLElement | null>(null);
  const scrollMargin = list?.offsetTop ?? 0;
  const virtualizer = useWindowVirtualizer({
    count: rows.length,
    estimateSize: () => 90,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    overscan: 6,
    scrollMargin,
  });
  return (
    <div className="card list">
      <div ref={setList} className="virtual" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ key, index, start }) => {
          const row = rows[index] as Row;
          return (
            <div
              key={key}
              ref={virtualizer.measureElement}
              data-index={index}
              style={{ translate: `0 ${start - scrollMargin}px` }}
            >
              {'bullet' in row ? (
                <BulletRow bullet={row.bullet} />
              ) : (
                <h2 className="section">
                  {row.section} <span className="muted">{counted(row.count, 'lesson')}</span>
                </h2>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
