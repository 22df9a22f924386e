import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useLive } from '../api/hooks.ts';
import type { Story } from '../api/types.ts';
import { Trial } from '../evidence/trial.tsx';
import { ChangeView } from '../history/change-view.tsx';
import { originOf } from '../history/origin.ts';
import { Capped } from '../parts/capped.tsx';
import { Card, Pairs, Tag, View } from '../parts/layout.tsx';
import { Loaded } from '../parts/loaded.tsx';
import { Text } from '../parts/text.tsx';
import { Time } from '../parts/time.tsx';
import { counted, scopeName } from '../parts/words.ts';
import { Evidence } from '../runs/evidence.tsx';
import { isWithin, linkTo, useSession } from '../shell/session.ts';
import { BulletActions } from './bullet-actions.tsx';
import { labelledDetailsOf } from './details.ts';
import { BulletSummary } from './facts.tsx';

const withoutRuns = {
  learned: 'The runs that taught it are not on record here.',
  written: 'A person or your app wrote it.',
  imported: 'It was imported from a file.',
};

function Sources({ bullet, sources }: Story): ReactNode {
  const kept = sources.flatMap(({ runId, run }) => (run ? { runId, run } : []));
  const proposed = sources.filter(({ type }) => type === 'proposed').length;
  const gone = sources.length - kept.length - proposed;
  return (
    <Card title="Where it came from">
      {sources.length === 0 && <p>{withoutRuns[bullet.origin]}</p>}
      {proposed > 0 && <p>An agent proposed it{proposed > 1 && ` ${proposed} times`}.</p>}
      {kept.length > 0 && (
        <div className="divided">
          <Capped items={kept} first={3}>
            {({ runId, run }) => (
              <Evidence key={runId} run={run} link={linkTo('runs/run', bullet.scope, { id: runId })} />
            )}
          </Capped>
        </div>
      )}
      {gone > 0 && (
        <p className="muted">
          Not on record: {counted(gone, 'run')} that taught it. Runs expire, and those of training are not stored.
        </p>
      )}
    </Card>
  );
}

function Votes({ bullet, votes }: Story): ReactNode {
  const unlisted = bullet.helpful + bullet.harmful - votes.length;
  return (
    <Card title="Votes">
      <p className="muted">After a run with feedback, ACE votes on the lessons that helped or misled the agent.</p>
      {votes.length === 0 && unlisted <= 0 && <p>None yet.</p>}
      <Capped items={votes.toReversed()} first={5}>
        {({ vote, voter, runId, scope, task, note, createdAt }, index) => (
          <div key={index} className="stack tight">
            <p className="facts">
              {vote === 'helpful' ? <Tag tone="good">Helpful</Tag> : <Tag tone="bad">Harmful</Tag>}
              {voter && <span>{voter}</span>}
              <Time at={createdAt} />
              {runId && <Link to={linkTo('runs/run', scope, { id: runId })}>See the run</Link>}
            </p>
            <Pairs pairs={{ Task: task, Note: note }} />
          </div>
        )}
      </Capped>
      {unlisted > 0 && (
        <p>
          Counted but not listed: {counted(unlisted, 'vote')} from an import, training, a combined lesson or another
          scope.
        </p>
      )}
    </Card>
  );
}

function StoryCards(story: Story): ReactNode {
  const { access, scope, mayEdit } = useSession();
  const { bullet, changes } = story;
  const mayOpenOwner = bullet.scope.length < scope.length && isWithin(bullet.scope, access.scope);
  return (
    <>
      <div className="card stack">
        <Text className="large">{bullet.content}</Text>
        <BulletSummary bullet={bullet} />
        <Pairs pairs={{ Section: bullet.section, ...labelledDetailsOf(bullet.metadata) }} />
        {bullet.supersededBy && (
          <Link to={linkTo('playbook/bullet', scope, { id: bullet.supersededBy })}>
            See the lesson that replaced it
          </Link>
        )}
        {mayOpenOwner && (
          <Link to={linkTo('playbook/bullet', bullet.scope, { id: bullet.id })}>
            Open it in {scopeName(bullet.scope)}, where it can be edited
          </Link>
        )}
        {mayEdit && <BulletActions bullet={bullet} />}
      </div>
      <Card title="Does it work?">
        <Trial key={bullet.content} scope={scope} of={{ bullet: bullet.id, isActive: bullet.status === 'active' }} />
      </Card>
      <Sources {...story} />
      {changes.length > 0 && (
        <Card title="How it has changed">
          <div className="divided">
            <Capped items={changes.toReversed()} first={5}>
              {(change, index) => (
                <ChangeView key={index} change={change}>
                  <span>
                    Revision {change.revision}
                    {change.scope.length < scope.length && ` of ${scopeName(change.scope)}`}: {originOf(change)}
                  </span>
                  <Time at={change.createdAt} />
                </ChangeView>
              )}
            </Capped>
          </div>
        </Card>
      )}
      <Votes {...story} />
    </>
  );
}

export function StoryView({ id }: { id: string }): ReactNode {
  const { scope } = useSession();
  const story = useLive('getStory', { scope, id }, {}, { everyMs: 5000 });
  return (
    <View title="A lesson’s story" lead="What it says, where it came from, and how it has fared.">
      <Loaded query={story}>{(data) => <StoryCards {...data} />}</Loaded>
    </View>
  );
}
