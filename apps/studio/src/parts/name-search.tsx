import { type ReactNode, useEffect, useState } from 'react';
import { number } from './words.ts';

export interface NameSearch {
  typed: string;
  /** Whether anything has been typed, even if it has been cleared since. */
  hasBegun: boolean;
  /** For the route. It follows the typing once that pauses. */
  page: { query: string | undefined; offset: number; limit: number };
  type(text: string): void;
  turnTo(offset: number): void;
}

export function useNameSearch(limit: number): NameSearch {
  const [text, type] = useState<string>();
  const typed = text ?? '';
  const [{ query, offset }, setPage] = useState({ query: '', offset: 0 });
  useEffect(() => {
    if (typed.trim() === query) return;
    const timer = setTimeout(() => setPage({ query: typed.trim(), offset: 0 }), 200);
    return () => clearTimeout(timer);
  }, [typed, query]);
  return {
    typed,
    hasBegun: text !== undefined,
    page: { query: query || undefined, offset, limit },
    type,
    turnTo: (next) => setPage({ query, offset: next }),
  };
}

export function NameField({ title, search }: { title: string; search: NameSearch }): ReactNode {
  return (
    <input
      type="search"
      aria-label={title}
      placeholder={title}
      maxLength={600}
      autoCapitalize="off"
      value={search.typed}
      onChange={({ target }) => search.type(target.value)}
    />
  );
}

export function NamePages({ search: { page, turnTo }, total }: { search: NameSearch; total: number }): ReactNode {
  const { offset, limit } = page;
  if (offset === 0 && total <= limit) return null;
  const isLast = offset + limit >= total;
  // Not `disabled`, which would drop the focus at the last page.
  return (
    <div className="row apart">
      <button type="button" aria-disabled={offset === 0} onClick={() => turnTo(Math.max(0, offset - limit))}>
        Previous
      </button>
      <span className="muted" role="status">
        {number(offset + 1)}–{number(Math.min(total, offset + limit))} of {number(total)}
      </span>
      <button type="button" aria-disabled={isLast} onClick={() => isLast || turnTo(offset + limit)}>
        Next
      </button>
    </div>
  );
}
