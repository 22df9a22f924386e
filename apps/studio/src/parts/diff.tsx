import { diffWordsWithSpace } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { Visible } from './text.tsx';

interface Part {
  value: string;
  added?: boolean;
  removed?: boolean;
}

/** Word by word, unless so little is shared that the two texts read better whole. */
function partsOf(before: string, after: string): Part[] {
  const parts = diffWordsWithSpace(before, after, { maxEditLength: 300 });
  const shared = parts?.reduce((sum, { value, added, removed }) => sum + (added || removed ? 0 : value.length), 0) ?? 0;
  if (parts && shared >= Math.min(before.length, after.length) / 2) return parts;
  return [{ value: before, removed: true }, { value: '\n' }, { value: after, added: true }];
}

interface Props {
  before: string;
  after: string;
  /** Shows one of the two texts, with the words that the other lacks marked. */
  only?: 'before' | 'after';
}

export function Diff({ before, after, only }: Props): ReactNode {
  const parts = useMemo(() => partsOf(before, after), [before, after]);
  return (
    <p className="text">
      {parts.map(({ value, added, removed }, index) => {
        if ((added && only === 'before') || (removed && only === 'after')) return null;
        const Tag = added || removed ? (only ? 'mark' : added ? 'ins' : 'del') : 'span';
        return (
          <Tag key={index}>
            <Visible>{value}</Visible>
          </Tag>
        );
      })}
    </p>
  );
}
