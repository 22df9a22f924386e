import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { hasCode } from '../api/client.ts';
import { Notice } from './layout.tsx';

export function Failure({ error }: { error: Error | null }): ReactNode {
  return (
    error && (
      <Notice tone="bad" title="That did not work.">
        {error.message}
      </Notice>
    )
  );
}

/** A query without data forgets its error whenever it tries again, which would make the message blink. */
export function useLastError({ error, isSuccess }: UseQueryResult): Error | null {
  const [last, setLast] = useState(error);
  const current = isSuccess ? null : (error ?? last);
  if (current !== last) setLast(current);
  return current;
}

export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  const error = useLastError(query);
  // What has been erased must not stay on the page.
  if (hasCode(error, 'not-found'))
    return (
      <Notice tone="unsure" title="Not found.">
        {error?.message}
      </Notice>
    );
  if (hasCode(error, 'still-indexing'))
    return (
      <Notice tone="unsure" title="The runs are being indexed.">
        That takes a few minutes after an upgrade or a large import. The results will appear here.
      </Notice>
    );
  const failure = error && (
    <Notice tone="bad" title="This could not be loaded.">
      {error.message}
    </Notice>
  );
  if (query.data === undefined)
    return (
      failure ?? (
        <p className="muted" aria-busy>
          Loading…
        </p>
      )
    );
  // The shell already says so when the server is gone.
  return (
    <>
      {!hasCode(error, 'unreachable') && failure}
      {children(query.data)}
    </>
  );
}
