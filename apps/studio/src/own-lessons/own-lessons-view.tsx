import type { ReactNode } from 'react';
import { Link, useNavigate, useSearchParams } from 'react-router';
import { useLive } from '../api/hooks.ts';
import { Empty, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { DraftDialog } from '../review/draft-dialog.tsx';
import { linkTo, useSession } from '../shell/session.ts';
import { OwnLessonCard } from './own-lesson-card.tsx';
import './own-lessons.css';

export function OwnLessonsView(): ReactNode {
  const { scope } = useSession();
  const [params] = useSearchParams();
  const navigate = useNavigate();
  const [user, id, after] = ['user', 'id', 'after'].map((name) => params.get(name) || undefined);
  const page = useLive('listOwnLessons', { scope }, { userId: user, id, after }, { everyMs: 10_000 });
  const pageOf = (query: Record<string, string> = {}): string => linkTo('own-lessons', scope, query);

  const empty = id ? (
    <Empty title="It is no longer a user’s own lesson">It has been shared, refused, replaced or forgotten.</Empty>
  ) : after ? (
    <Empty title="No more lessons">Those that were here have been shared or refused.</Empty>
  ) : user ? (
    <Empty title="This user has no lessons of their own">The user’s id must be exact.</Empty>
  ) : (
    <Empty title="No user has a lesson of their own">What one user teaches is listed here, until it is shared.</Empty>
  );

  return (
    <View
      title="Users’ own lessons"
      lead="What one user teaches serves that user alone. It is shared once enough users confirm it, or you share it."
    >
      <search>
        <form
          className="user-search"
          onSubmit={(event) => {
            event.preventDefault();
            void navigate(pageOf({ user: String(new FormData(event.currentTarget).get('user')).trim() }));
          }}
        >
          <input key={user} type="search" name="user" aria-label="User" placeholder="A user’s id" defaultValue={user} />
          <button type="submit">Find</button>
        </form>
      </search>
      <Loaded query={page}>
        {({ lessons, next }) => (
          <>
            {lessons.length === 0 && empty}
            {lessons.map((lesson) => (
              <OwnLessonCard key={lesson.id} lesson={lesson} />
            ))}
            <div className="row apart">
              {(after ?? id ?? user) ? <Link to={pageOf()}>All own lessons, from the oldest</Link> : <span />}
              {next && <Link to={pageOf({ user: user ?? '', after: next })}>Newer</Link>}
            </div>
          </>
        )}
      </Loaded>
      <DraftDialog />
    </View>
  );
}
