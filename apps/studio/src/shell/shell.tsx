import { type ReactNode, useMemo } from 'react';
import { Navigate, Route, Routes, useSearchParams } from 'react-router';
import type { Access } from '../api/types.ts';
import { StoryView } from '../bullet/story-view.tsx';
import { FailuresView } from '../failures/failures-view.tsx';
import { HistoryView } from '../history/history-view.tsx';
import { OwnLessonsView } from '../own-lessons/own-lessons-view.tsx';
import { Notice } from '../parts/layout.tsx';
import { PlaybookView } from '../playbook/playbook-view.tsx';
import { ResultsView } from '../results/results-view.tsx';
import { ReviewView } from '../review/review-view.tsx';
import { RunView } from '../runs/run-view.tsx';
import { RunsView } from '../runs/runs-view.tsx';
import { TodayView } from '../today/today-view.tsx';
import { Navigation } from './navigation.tsx';
import { ScopeSwitcher } from './scope-switcher.tsx';
import { linkTo, SessionContext } from './session.ts';
import { Toast } from './toast.tsx';

export function Shell({ access, lost }: { access: Access; lost: Error | null }): ReactNode {
  const [search] = useSearchParams();
  const scopeKey = JSON.stringify(search.has('scope') ? search.getAll('scope') : access.scope);
  const session = useMemo(() => {
    const isAdmin = access.role === 'admin';
    return { access, scope: JSON.parse(scopeKey), isAdmin, mayEdit: isAdmin && access.learning !== 'off' };
  }, [access, scopeKey]);

  return (
    <SessionContext value={session}>
      <div className="shell">
        <header className="side">
          <div className="brand">
            <img src="icon.svg" alt="" width={32} height={32} />
            <div>
              <b>{access.name}</b>
              <span className="muted">ACE Studio</span>
            </div>
          </div>
          <ScopeSwitcher />
          {session.isAdmin && <Navigation />}
          <p className={`connection muted ${lost ? 'lost' : ''}`}>
            {lost ? 'Not connected' : 'Live'}
            {!session.mayEdit && ', view only'}
          </p>
        </header>
        <main className="stack">
          {lost && (
            <Notice tone="bad" title="Not connected.">
              {lost.message} What you see may be out of date. This page keeps trying.
            </Notice>
          )}
          <Routes key={JSON.stringify([scopeKey, ...['id', 'before', 'offset'].map((name) => search.get(name))])}>
            <Route path="playbook" element={<PlaybookView />} />
            {session.isAdmin && (
              <>
                <Route path="playbook/bullet" element={<StoryView id={search.get('id') ?? ''} />} />
                <Route path="today" element={<TodayView />} />
                <Route path="review" element={<ReviewView />} />
                <Route path="own-lessons" element={<OwnLessonsView />} />
                <Route path="failures" element={<FailuresView />} />
                <Route path="history" element={<HistoryView />} />
                <Route path="runs" element={<RunsView />} />
                <Route path="runs/run" element={<RunView id={search.get('id') ?? ''} />} />
                <Route path="results" element={<ResultsView />} />
              </>
            )}
            <Route
              path="*"
              element={<Navigate to={linkTo(session.isAdmin ? 'today' : 'playbook', session.scope)} replace />}
            />
          </Routes>
        </main>
      </div>
      <Toast />
    </SessionContext>
  );
}
