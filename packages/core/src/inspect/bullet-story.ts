import type { Ace } from '../ace.ts';
import { AceError } from '../errors.ts';
import { isWithin, pathTo } from '../playbook/scope.ts';
import type { Bullet, Change, Revision, Scope, Vote } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';

type Lesson = Pick<RunRecord, 'input' | 'output' | 'feedback' | 'reflection' | 'createdAt'> & {
  toolErrors: { name: string; error: string }[];
};

export interface BulletStory {
  bullet: Bullet;
  /** The runs that taught it. `run` is null for one that has expired, or that this scope never held. */
  sources: { runId: string; run: Lesson | null }[];
  changes: (Change & Pick<Revision, 'scope' | 'revision' | 'source' | 'createdAt'>)[];
  votes: Vote[];
}

async function findBullet(ace: Ace, scopes: Scope[], id: string): Promise<Bullet> {
  for (const scope of scopes) {
    const { bullets } = await ace.playbook(scope).get({ includeRetired: true });
    const bullet = bullets.find((each) => each.id === id);
    if (bullet) return bullet;
  }
  throw new AceError('not-found', `No bullet of "${ace.name}" has the id ${id}, in this scope or above it.`);
}

function lessonOf({ input, output, steps, feedback, reflection, createdAt }: RunRecord): Lesson {
  const toolErrors = steps.flatMap((step) =>
    step.type === 'tool' && step.error !== undefined ? { name: step.name, error: step.error } : [],
  );
  return { input, output, toolErrors, feedback, reflection, createdAt };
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
  const chain = pathTo(scope);
  const found = await findBullet(ace, chain, id);
  const bullet = isWithin(found.scope, within) ? found : { ...found, sources: [] };
  const playbooks = chain
    .slice(bullet.scope.length)
    .filter((each) => isWithin(each, within))
    .map((each) => ace.playbook(each));

  const sources = await Promise.all(
    bullet.sources.map(async (runId) => {
      const run = await ace.runs.get(runId, { scope: bullet.scope });
      return { runId, run: run ? lessonOf(run) : null };
    }),
  );
  const revisions = (await Promise.all(playbooks.map((playbook) => playbook.history()))).flat();
  const changes = revisions.flatMap(({ scope, revision, source, createdAt, changes }) =>
    changes.filter(({ after }) => after.id === id).map((change) => ({ scope, revision, source, createdAt, ...change })),
  );
  const votes = (await Promise.all(playbooks.map((playbook) => playbook.votes(id)))).flat();
  return { bullet, sources, changes, votes };
}
