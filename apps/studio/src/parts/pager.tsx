import type { ReactNode } from 'react';
import { Link } from 'react-router';

/** Links to the first page and the next one, where there are such. */
export function Pager({ newest, older }: { newest: string | false; older: string | false }): ReactNode {
  if (!newest && !older) return null;
  return (
    <div className="row apart">
      {newest ? <Link to={newest}>Back to the newest</Link> : <span />}
      {older && <Link to={older}>Older</Link>}
    </div>
  );
}
