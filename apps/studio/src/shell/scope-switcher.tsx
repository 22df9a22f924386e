import { type ReactNode, useState } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Scope } from '../api/types.ts';
import { Dialog } from '../parts/dialog.tsx';
import { Tag } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { NameField, NamePages, useNameSearch } from '../parts/name-search.tsx';
import { Visible } from '../parts/text.tsx';
import { counted, number, scopeName } from '../parts/words.ts';
import { isWithin, linkTo, useSession } from './session.ts';

function ScopeDialog({ onClose }: { onClose(): void }): ReactNode {
  const { access, scope: current, isAdmin } = useSession();
  const view = useLocation().pathname.split('/')[1] ?? '';
  const navigate = useNavigate();
  const search = useNameSearch(8);
  const found = useLive('listScopes', {}, search.page, { everyMs: false, enabled: isAdmin, keepsLast: true });
  const parts = search.typed.split('/').flatMap((part) => part.trim() || []);
  const typed = isWithin(parts, access.scope) ? parts : [...access.scope, ...parts];
  const isSame = (a: Scope, b: Scope): boolean => a.length === b.length && isWithin(a, b);
  const isListed = found.data?.scopes.some(({ scope }) => isSame(scope, typed));

  return (
    <Dialog title="Choose a scope" onClose={onClose}>
      <p className="muted">
        A scope is a customer, team or agent with lessons of its own. It also inherits those of the scopes above it.
      </p>
      <NameField title={isAdmin ? 'Find a scope by name' : 'A name, such as acme/billing'} search={search} />
      {isAdmin && (
        <Loaded query={found}>
          {({ scopes, total }) => (
            <>
              {total === 0 && <p>No scope has that in its name.</p>}
              <ul>
                {scopes.map(({ scope, lessons, runs, proposals, conflicts }) => (
                  <li key={JSON.stringify(scope)}>
                    <Link
                      className="scope"
                      to={linkTo(view, scope)}
                      aria-current={isSame(scope, current)}
                      onClick={onClose}
                    >
                      <b>
                        <Visible>{scopeName(scope)}</Visible>
                      </b>
                      <span className="facts">
                        {proposals + conflicts > 0 && <Tag tone="blue">{number(proposals + conflicts)} waiting</Tag>}
                        {counted(lessons, 'lesson')}, {counted(runs, 'run')}
                      </span>
                    </Link>
                  </li>
                ))}
              </ul>
              <NamePages search={search} total={total} />
            </>
          )}
        </Loaded>
      )}
      <div className="row end">
        {!isListed && (parts.length > 0 || !isAdmin) && (
          <button
            type="button"
            className="wraps"
            onClick={() => {
              onClose();
              void navigate(linkTo(view, typed));
            }}
          >
            Open “{scopeName(typed)}”{isAdmin && ' as a new scope'}
          </button>
        )}
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </div>
    </Dialog>
  );
}

export function ScopeSwitcher(): ReactNode {
  const { scope } = useSession();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" className="switcher" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <span className="muted">Scope</span>{' '}
        <b>
          <Visible>{scopeName(scope)}</Visible>
        </b>
      </button>
      {isOpen && <ScopeDialog onClose={() => setOpen(false)} />}
    </>
  );
}
