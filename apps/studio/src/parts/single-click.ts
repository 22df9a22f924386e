import type { MouseEvent } from 'react';

/** For a button whose place another takes once it has acted. A double click would otherwise press that one too. */
export const singleClick =
  (act: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail <= 1) act();
  };
