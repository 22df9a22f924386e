import type { Base } from '../engine/engine.ts';
import { headingTokens, tokensOf } from '../playbook/render.ts';
import type { PlaybookState, Size } from '../playbook/state.ts';
import type { BulletVersion } from '../playbook/types.ts';
import { dateOf } from '../timers.ts';

interface Growth {
  revision: number;
  byDate: Map<string, Size>;
}

const pageSize = 200;
/** An erasure rewrites the history, but also replaces the state. */
const growthByState = new WeakMap<PlaybookState, Growth>();

/** Reads only the revisions that this process has not seen. */
async function growthOf({ store, settings }: Base, state: PlaybookState): Promise<Growth> {
  const growth = structuredClone(growthByState.get(state)) ?? { revision: 0, byDate: new Map<string, Size>() };
  while (growth.revision < state.revision) {
    const query = { after: growth.revision, limit: Math.min(pageSize, state.revision - growth.revision) };
    const page = await store.readHistory({ name: settings.name, scope: state.scope }, query);
    if (page.length === 0) break;
    for (const { revision, createdAt, changes } of page) {
      const size = growth.byDate.get(dateOf(createdAt)) ?? { bullets: 0, tokens: 0 };
      const count = (version: BulletVersion | undefined, sign: number): void => {
        if (version?.status !== 'active' || !state.owns(version)) return;
        size.bullets += sign;
        size.tokens += sign * tokensOf(version);
      };
      for (const { before, after } of changes) {
        count(before, -1);
        count(after, 1);
      }
      growth.byDate.set(dateOf(createdAt), size);
      growth.revision = revision;
    }
  }
  growthByState.set(state, growth);
  return growth;
}

/** Gives the size at the end of any day, in the tokens that `maxPlaybookTokens` counts. */
export async function sizeByDate(base: Base, state: PlaybookState): Promise<(date: string) => Size> {
  const { byDate } = await growthOf(base, state);
  const now = { ...state.index.size };
  return (date) => {
    const later = [...byDate].flatMap(([day, size]) => (day > date ? size : []));
    const bullets = later.reduce((rest, size) => rest - size.bullets, now.bullets);
    const tokens = later.reduce((rest, size) => rest - size.tokens, now.tokens + headingTokens);
    return { bullets, tokens: bullets > 0 ? tokens : 0 };
  };
}
