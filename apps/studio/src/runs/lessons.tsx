import type { ApiInput } from '@ace/server';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Run } from '../api/types.ts';
import { Card, Pairs, Tag } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Text } from '../parts/text.tsx';
import { counted } from '../parts/words.ts';
import { isWithin, linkTo } from '../shell/session.ts';
import { LessonLink } from './lesson-link.tsx';
import { type RunLesson, whyNotSent } from './reasons.ts';

type Query = ApiInput<'listRunLessons'>;

interface ListProps {
  run: Run;
  query: Query;
  /** What is said if there are none. */
  none: string;
}

const [firstPage, laterPage] = [5, 25];

function LessonRow({ run, lesson, isAsked }: { run: Run; lesson: RunLesson; isAsked: boolean }): ReactNode {
  const { id, kind, scope, content, contentNow, isOwn, reason, insteadId } = lesson;
  // A tenant's key opens a lesson from above in its own scope.
  const from = scope && kind === 'lesson' && isWithin(run.scope, scope) ? run.scope : scope;
  return (
    <div className="stack tight">
      <Text>{content}</Text>
      <Pairs pairs={{ 'It now reads': contentNow }} />
      {reason !== 'sent' && <Text className="why">{whyNotSent(lesson)}</Text>}
      <p className="facts">
        {reason === 'sent' && isAsked && <Tag tone="good">It was sent</Tag>}
        {reason === 'sent' && isOwn && <Tag tone="blue">This user’s own</Tag>}
        {from ? (
          <LessonLink to={kind === 'proposal' && isOwn ? 'own' : kind} scope={from} id={id} />
        ) : (
          <span>It cannot be opened here</span>
        )}
        {insteadId && <Link to={linkTo('playbook/bullet', run.scope, { id: insteadId })}>See the other lesson</Link>}
      </p>
    </div>
  );
}

function usePage(
  { run: { scope, id }, query }: ListProps,
  page: number,
): UseQueryResult<{ lessons: RunLesson[]; next?: number | undefined }> {
  const range = page === 0 ? { limit: firstPage } : { offset: firstPage + (page - 1) * laterPage, limit: laterPage };
  // Seldom, since each answer reads the history since the run.
  return useLive('listRunLessons', { scope, id }, { ...query, ...range }, { everyMs: 30_000 });
}

function Page({ page, ...list }: ListProps & { page: number }): ReactNode {
  const isAsked = list.query.sent === undefined;
  return (
    <Loaded query={usePage(list, page)}>
      {({ lessons }) =>
        page === 0 && lessons.length === 0 ? (
          <p className="muted">{list.none}</p>
        ) : (
          lessons.map((lesson) => <LessonRow key={lesson.id} run={list.run} lesson={lesson} isAsked={isAsked} />)
        )
      }
    </Loaded>
  );
}

/** A few lessons, and more on request. The server does the paging, since a playbook may hold thousands. */
function LessonList(list: ListProps): ReactNode {
  const [pages, setPages] = useState(1);
  const last = usePage(list, pages - 1).data;
  return (
    <>
      <div className="divided">
        {Array.from({ length: pages }, (_, page) => (
          <Page key={page} page={page} {...list} />
        ))}
      </div>
      {(last ? last.next !== undefined : pages > 1) && (
        <div>
          <button type="button" aria-disabled={!last} onClick={() => last && setPages(pages + 1)}>
            Show more
          </button>
        </div>
      )}
    </>
  );
}

export function SentLessons({ run }: { run: Run }): ReactNode {
  const { block, ownLessons, serving, scope } = run;
  const count = (block?.bulletIds.length ?? 0) + (ownLessons?.bulletIds.length ?? 0);
  return (
    <Card title="The lessons that it was sent">
      <p>
        {count > 0
          ? `${counted(count, 'lesson')}, in the words that the agent read.`
          : block
            ? 'None.'
            : 'None is on record.'}
        {serving?.selection && ' They were chosen for this message.'}
        {serving?.selection?.isByWords && ' The embedder did not answer in time, so shared words alone decided.'}{' '}
        {serving?.keptFrom && (
          <Link to={linkTo('runs/run', scope, { id: serving.keptFrom })}>It kept those of an earlier message.</Link>
        )}
      </p>
      {count > 0 && <LessonList run={run} query={{ sent: 'true' }} none="" />}
    </Card>
  );
}

export function OtherLessons({ run }: { run: Run }): ReactNode {
  const [words, setWords] = useState('');
  const [isWide, setWide] = useState(false);
  const query: Query = { ...(words ? { query: words } : { sent: 'false' }), includeOtherScopes: String(isWide) };
  return (
    <Card title="Why was a lesson not sent?">
      <form
        className="row look-up"
        onSubmit={(event) => {
          event.preventDefault();
          setWords(String(new FormData(event.currentTarget).get('words')).trim());
        }}
      >
        <input
          type="search"
          name="words"
          maxLength={2000}
          aria-label="Words of a lesson, or its id"
          placeholder="Its words, or its id"
          onChange={({ target }) => target.value === '' && setWords('')}
        />
        <button type="submit">Look up</button>
        <label className="choice">
          <input type="checkbox" checked={isWide} onChange={({ target }) => setWide(target.checked)} /> In other scopes
          too
        </label>
      </form>
      <div className="stack" aria-live="polite">
        <LessonList
          key={JSON.stringify(query)}
          run={run}
          query={query}
          none={words ? 'No lesson has all these words.' : 'There is no other lesson here.'}
        />
      </div>
    </Card>
  );
}
