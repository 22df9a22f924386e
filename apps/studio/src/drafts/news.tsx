import type { ReactNode } from 'react';
import type { Bullet } from '../api/types.ts';
import { Notice } from '../parts/layout.tsx';
import { Text } from '../parts/text.tsx';

const listed = new Intl.ListFormat('en');

/** Such as "reworded and locked". */
export const changesOf = (then: Bullet, now: Bullet): string =>
  listed.format(
    [
      then.content !== now.content && 'reworded',
      then.section !== now.section && `moved to ${now.section}`,
      JSON.stringify(then.metadata) !== JSON.stringify(now.metadata) && 'given other details',
      then.locked !== now.locked && (now.locked ? 'locked' : 'unlocked'),
      then.status !== now.status && (now.status === 'active' ? 'restored' : 'retired'),
    ].filter((change) => change !== false),
  );

interface Props {
  what: string;
  /** What stands now. */
  texts: string[];
  goOn: string;
  onGoOn(): void;
}

/** Until the user takes the news in, their draft is sent with the state that they began from, and so is refused. */
export function News({ what, texts, goOn, onGoOn }: Props): ReactNode {
  return (
    <div className="stack tight" role="status">
      <Notice tone="unsure" title={what}>
        Your draft is kept.
      </Notice>
      {texts.length > 0 && (
        <div className="quote stack tight">
          <p className="muted">It now reads</p>
          {texts.map((text) => (
            <Text key={text}>{text}</Text>
          ))}
        </div>
      )}
      <div>
        <button type="button" onClick={onGoOn}>
          {goOn}
        </button>
      </div>
    </div>
  );
}
