import { type ReactNode, useState } from 'react';
import { NavLink } from 'react-router';
import { number } from '../parts/words.ts';
import { useToday } from '../today/use-today.ts';
import { linkTo, useSession } from './session.ts';

const views = [
  ['today', 'Today', 'M4 5h16v15H4zM4 10h16M8 3v4M16 3v4'],
  ['playbook', 'Playbook', 'M5 18V6a3 3 0 0 1 3-3h11v18H8a3 3 0 0 1 0-6h11M9.5 8h5'],
  ['review', 'Review', 'M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M8 12l3 3 5-6'],
  ['runs', 'Runs', 'M4 4h16v12H9l-5 5zM8 8h8M8 12h5'],
  ['failures', 'Failures', 'M12 4 2.5 20h19zM12 10v4M12 17v.01'],
  ['own-lessons', 'Users’ lessons', 'M16 8a4 4 0 1 1-8 0 4 4 0 0 1 8 0M4 21a8 6.5 0 0 1 16 0'],
  ['history', 'History', 'M21 12a9 9 0 1 1-18 0 9 9 0 0 1 18 0M12 7v5l3 2'],
  ['results', 'Results', 'M3 4v16h18M7 15l4-5 4 3 5-7'],
] as const;
/** A phone's bar has room for these, and the rest are behind More. */
const inBar = 4;

function Icon({ path }: { path: string }): ReactNode {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

export function Navigation(): ReactNode {
  const { scope } = useSession();
  const [isOpen, setOpen] = useState(false);
  const { proposals = 0, conflicts = 0 } = useToday().data?.review ?? {};
  const waiting = proposals + conflicts;
  const links = views.map(([view, title, icon]) => (
    <NavLink key={view} to={linkTo(view, scope)} onClick={() => setOpen(false)}>
      <Icon path={icon} />
      {title}
      {view === 'review' && waiting > 0 && (
        <span className="count">
          {number(waiting)}
          <span className="unseen"> waiting</span>
        </span>
      )}
    </NavLink>
  ));
  return (
    <nav aria-label="Views">
      {links.slice(0, inBar)}
      <button type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon path="M4 7h16M4 12h16M4 17h16" />
        More
      </button>
      {links.slice(inBar)}
    </nav>
  );
}
