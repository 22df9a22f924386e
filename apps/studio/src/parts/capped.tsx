import { type ReactNode, useState } from 'react';
import { number } from './words.ts';

interface Props<Item> {
  items: readonly Item[];
  first: number;
  children(item: Item, index: number): ReactNode;
}

/** The first few items, and more on request: one import can hold thousands. */
export function Capped<Item>({ items, first, children }: Props<Item>): ReactNode {
  const [shown, setShown] = useState(first);
  return (
    <>
      {items.slice(0, shown).map(children)}
      {items.length > shown && (
        <div>
          <button type="button" onClick={() => setShown(shown + 50)}>
            Show more ({number(items.length - shown)} left)
          </button>
        </div>
      )}
    </>
  );
}
