import { overviewOf, storyOf } from '@ace/core/inspect';
import { Refusal } from '../../agent/failures.ts';
import type { playbookRoutes } from '../../api/routes/playbook.ts';
import { isWithin } from '../keys.ts';
import type { Actions, Call } from './action.ts';
import { shown } from './shown.ts';

/** The user whose own lessons an answer holds. */
function readerOf(
  { access, agent }: Call,
  { userId = agent.userId }: { userId?: string | undefined },
): string | undefined {
  if (userId === agent.userId || access.role === 'admin') return userId;
  throw new Refusal('forbidden', "Another user's own lessons need an admin key.");
}

export const playbookActions: Actions<typeof playbookRoutes> = {
  getPlaybookText: async (call, query) => ({
    playbookText: await call.playbook.render({ userId: readerOf(call, query) }),
  }),

  async getPlaybook(call, { includeRetired, ...query }) {
    const { ace, access, scope, playbook } = call;
    if (includeRetired && access.role !== 'admin') throw new Refusal('forbidden', 'Retired lessons need an admin key.');
    const userId = readerOf(call, query);
    const served = userId === undefined ? [] : await playbook.search('', { userId, limit: Number.MAX_SAFE_INTEGER });
    const overview = await overviewOf(ace, scope, { includeRetired });
    const shared = new Set(overview.bullets.map(({ id }) => id));
    const ownLessons = served.filter(({ id }) => !shared.has(id));
    return { ...overview, ownLessons, bullets: overview.bullets.map((bullet) => shown(access, bullet)) };
  },

  async searchPlaybook(call, { query, ...options }) {
    const bullets = await call.playbook.search(query, { ...options, userId: readerOf(call, options) });
    return { bullets: bullets.map((bullet) => shown(call.access, bullet)) };
  },

  async getStory({ ace, access, scope, id }) {
    const story = await storyOf(ace, scope, id, { within: access.scope });
    if (story.bullet.status === 'retired' && !isWithin(story.bullet.scope, access.scope)) {
      // Ids can be guessed, and what a scope above has withdrawn is no longer shared.
      const { bullets } = await overviewOf(ace, access.scope.slice(0, -1));
      if (!bullets.some((bullet) => bullet.id === id))
        throw new Refusal('not-found', 'This lesson has been withdrawn.');
    }
    return { ...story, bullet: shown(access, story.bullet) };
  },
};
