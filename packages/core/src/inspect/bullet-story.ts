import type { Ace } from '../ace.ts';
import type { Playbook } from '../ace-playbook.ts';
import { proposedPrefix } from '../editing/untrusted-api.ts';
import { AceError } from '../errors.ts';
import { inspect } from '../internals.ts';
import { voterPrefix } from '../playbook/operations.ts';
import { isWithin, parseScope } from '../playbook/scope.ts';
import type { Bullet, Change, Evidence, Revision, Scope, Vote } from '../playbook/types.ts';
import type { RunDetails } from '../runs/types.ts';
import { type Effect, effectOf } from '../trials/effect.ts';

type SourceRun = Pick<RunDetails, 'input' | 'output' | 'feedback' | 'reflection' | 'trials' | 'createdAt'> & {
  toolErrors: { name: string; error: string }[];
};

export interface BulletStory {
  /** With its status and votes as the asking scope sees them. */
  bullet: Bullet;
  /** What taught it: a run, or a call of `propose`. `run` is null for the latter, and for a run that is not stored. */
  sources: { type: 'run' | 'proposed'; runId: string; run: SourceRun | null }[];
  /** Of its present text. Absent if that had no trial. */
  trial?: Evidence | undefined;
  effect?: Effect | undefined;
  changes: (Change & Pick<Revision, 'scope' | 'revision' | 'source' | 'createdAt' | 'by' | 'approval' | 'undid'>)[];
  votes: (Vote & { scope: Scope })[];
}

/** Goes back from the bullet's last change to the one that made it, since a page asks again and again. */
async function changesOf(playbook: Playbook, id: string, changedIn: number): Promise<BulletStory['changes']> {
  let found: BulletStory['changes'] = [];
  for (let until = changedIn, limit = 1; until > 0 && found.every(({ before }) => before); limit *= 8) {
    const after = Math.max(0, until - limit);
    const page = await playbook.history({ after, limit: until - after });
    const earlier = page.flatMap(({ scope, revision, source, createdAt, by, approval, undid, changes }) =>
      changes
        .filter(({ after }) => after.id === id)
        .map((change) => ({ scope, revision, source, createdAt, by, approval, undid, ...change })),
    );
    found = [...earlier, ...found];
    until = after;
  }
  return found;
}

/** `playbook.vote` makes up a run id for each voter. */
function withoutMadeUpRun({ runId, ...vote }: Vote): Vote {
  return runId === undefined || runId.startsWith(voterPrefix) ? vote : { ...vote, runId };
}

function sourceRunOf({ input, output, steps, feedback, reflection, trials, createdAt }: RunDetails): SourceRun {
  const toolErrors = steps.flatMap((step) =>
    step.type === 'tool' && step.error !== undefined ? { name: step.name, error: step.error } : [],
  );
  return { input, output, toolErrors, feedback, reflection, trials, createdAt };
}

/**
 * Where a bullet came from and what has happened to it, in its own scope and in those down to `scope`. With `within`,
 * the runs, changes and votes of the scopes above that one are left out.
 */
export async function storyOf(
  ace: Ace,
  scope: Scope,
  id: string,
  { within = [] }: { within?: Scope } = {},
): Promise<BulletStory> {
  const chain = await inspect(ace).cache.fresh(parseScope(scope));
  const entry = chain.find(id);
  if (!entry) {
    throw new AceError('not-found', `No lesson of "${ace.name}" has the id ${id}, in this scope or above it.`);
  }
  const bullet = { ...chain.bullet(entry), ...(!isWithin(entry.scope, within) && { sources: [] }) };
  const layers = chain.states.flatMap(({ scope, entries }) => {
    const layer = entries.get(id);
    return layer && isWithin(scope, within) ? { scope: [...scope], changedIn: layer.changedIn } : [];
  });

  const sources = await Promise.all(
    bullet.sources.map(async (runId): Promise<BulletStory['sources'][number]> => {
      const run = await ace.runs.get(runId, { scope: bullet.scope });
      if (run) return { type: 'run', runId, run: sourceRunOf(run) };
      return { type: runId.startsWith(proposedPrefix) ? 'proposed' : 'run', runId, run: null };
    }),
  );
  const story: BulletStory = {
    bullet,
    sources,
    trial: isWithin(entry.scope, within) ? structuredClone(entry.trial) : undefined,
    effect: effectOf(chain, entry),
    changes: [],
    votes: [],
  };
  for (const { scope, changedIn } of layers) {
    const playbook = ace.playbook(scope);
    const [changes, votes] = await Promise.all([changesOf(playbook, id, changedIn), playbook.votes(id)]);
    story.changes = story.changes.concat(changes);
    story.votes = story.votes.concat(votes.map((vote) => ({ ...withoutMadeUpRun(vote), scope })));
  }
  story.votes.sort((a, b) => a.createdAt.localeCompare(b.createdAt));
  return story;
}
