import type { ReactNode } from 'react';
import type { Playbook } from '../api/types.ts';
import { Tile } from '../parts/layout.tsx';
import { counted, number, percent } from '../parts/words.ts';
import { useSession } from '../shell/session.ts';

export function Overview({ playbook }: { playbook: Playbook }): ReactNode {
  const { scope } = useSession();
  const { tokens, maxPlaybookTokens, maxBullets } = playbook;
  const active = playbook.bullets.filter(({ status }) => status === 'active');
  const inherited = active.filter((bullet) => bullet.scope.length < scope.length).length;
  const learned = active.filter(({ origin }) => origin === 'learned').length;
  const untried = active.filter(({ effect }) => !effect).length;
  const used = Math.max(
    maxPlaybookTokens ? tokens / maxPlaybookTokens : 0,
    maxBullets ? (active.length - inherited) / maxBullets : 0,
  );
  return (
    <div className="tiles">
      <Tile title="Lessons in use" figure={number(active.length)}>
        In {counted(new Set(active.map(({ section }) => section)).size, 'section')}
        {learned > 0 && `, ${number(learned)} learned from feedback`}
        {inherited > 0 && `, ${number(inherited)} inherited`}
      </Tile>
      <Tile title="Untried" figure={number(untried)}>
        {untried > 0 ? 'Not yet measured on stored runs' : 'Each has been measured'}
      </Tile>
      <Tile title="Room used" figure={percent(used)}>
        <span className={`meter ${used > 0.9 ? 'unsure' : 'blue'}`}>
          <span style={{ width: percent(Math.min(1, used)) }} />
        </span>
        {number(tokens)}
        {maxPlaybookTokens && ` of ${number(maxPlaybookTokens)}`} tokens (word pieces)
        {!maxPlaybookTokens && ', with no limit until the app serves a run'}
        {maxBullets && `, and ${number(active.length - inherited)} of ${counted(maxBullets, 'lesson')}`}
        {used > 0.9 && '. When it is full, the least useful lessons are retired.'}
      </Tile>
    </div>
  );
}
