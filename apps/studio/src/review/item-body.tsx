import type { ReactNode } from 'react';
import { hasCode } from '../api/client.ts';
import { useLive } from '../api/hooks.ts';
import type { Conflict, Proposal, Scope } from '../api/types.ts';
import { labelledDetailsOf } from '../bullet/details.ts';
import { BulletSummary } from '../bullet/facts.tsx';
import { Capped } from '../parts/capped.tsx';
import { Diff } from '../parts/diff.tsx';
import { Notice, Pairs, Tag } from '../parts/layout.tsx';
import { Loaded, useLastError } from '../parts/loaded.tsx';
import { Text } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { counted, scopeName, sentence } from '../parts/words.ts';
import { Evidence } from '../runs/evidence.tsx';
import { linkTo } from '../shell/session.ts';
import { metadataOf } from './items.ts';

export function ProposalBody({ proposal }: { proposal: Proposal }): ReactNode {
  const { operation, replaces, reasons, status, scope, support, isServed } = proposal;
  const { content } = operation;
  const details = labelledDetailsOf(metadataOf(proposal));
  const isRewording = operation.type === 'update' && content !== undefined;
  return (
    <>
      <p className="facts">
        {status === 'rejected' && <Tag tone="bad">Rejected</Tag>}
        <span>
          {isServed ? 'Approve it to share it with' : 'For'} {scope.length > 0 ? scopeName(scope) : 'everyone'}
        </span>
        {support > 0 && <span>Taught by {counted(support, 'user')}</span>}
        <Time at={proposal.createdAt} />
      </p>
      <div className="quote divided large">
        {replaces.map((old) => (
          <div key={old.id}>
            <p className="muted">{old.id}</p>
            {isRewording ? <Diff before={old.content} after={content} /> : <Text>{old.content}</Text>}
          </div>
        ))}
        {content !== undefined && !isRewording && (
          <div>
            {replaces.length > 0 && <p className="muted">They become</p>}
            <Text>{content}</Text>
          </div>
        )}
      </div>
      <Pairs pairs={{ Section: operation.section, Reason: operation.reason, ...details }} />
      {status === 'stale' ? (
        <Notice tone="unsure" title="Out of date.">
          The lesson has changed since this was proposed, so it can only be dismissed.
        </Notice>
      ) : (
        <Notice
          tone="blue"
          title={status === 'rejected' ? 'Why it waited:' : isServed ? 'Why it is not shared:' : 'Why it waits:'}
        >
          {reasons.map(sentence).join(' ')}
        </Notice>
      )}
    </>
  );
}

export function ConflictBody({ conflict: { older, newer, scope } }: { conflict: Conflict }): ReactNode {
  return (
    <>
      <p className="facts">For {scope.length > 0 ? scopeName(scope) : 'everyone'}</p>
      {[older, newer].map((bullet) => (
        <div key={bullet.id} className="quote stack tight">
          <p className="facts">
            <b>{bullet === older ? 'Older' : 'Newer'}</b>
            <Time at={bullet.createdAt} />
          </p>
          <div className="large">
            <Diff before={older.content} after={newer.content} only={bullet === older ? 'before' : 'after'} />
          </div>
          <BulletSummary bullet={bullet} />
        </div>
      ))}
      <Notice tone="blue" title="Why it waits:">
        They read alike, but differ in a number, a name or a “not”. The agent reads both until you decide.
      </Notice>
    </>
  );
}

function TeachingRun({ id, scope }: { id: string; scope: Scope }): ReactNode {
  const run = useLive('getRun', { scope, id }, {}, { everyMs: 60_000 });
  if (hasCode(useLastError(run), 'not-found'))
    return <p className="muted">This run is not on record. Runs expire, and those of training are not stored.</p>;
  return (
    <Loaded query={run}>
      {(data) => {
        const toolErrors = data.steps.flatMap((step) => (step.type === 'tool' && step.error ? step : []));
        return <Evidence run={{ ...data, toolErrors }} link={linkTo('runs/run', scope, { id })} />;
      }}
    </Loaded>
  );
}

export function TeachingRuns({ proposal: { runIds, scope } }: { proposal: Proposal }): ReactNode {
  if (runIds.length === 0) return null;
  const runs = runIds.filter((id) => !id.startsWith('proposed:'));
  return (
    <section className="card divided">
      <h2>What taught it</h2>
      {runs.length < runIds.length && <p>An agent proposed it.</p>}
      <Capped items={runs} first={2}>
        {(id) => <TeachingRun key={id} id={id} scope={scope} />}
      </Capped>
    </section>
  );
}
