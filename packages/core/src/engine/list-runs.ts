import type { Scope } from '../playbook/types.ts';
import type { RunRecord } from '../runs/types.ts';
import type { RunQuery } from '../store/store.ts';
import type { Base } from './engine.ts';

/** The newest runs of a scope and those below it. */
export const listRunsWithin = ({ store, settings }: Base, scope: Scope, query: RunQuery): Promise<RunRecord[]> =>
  store.listRuns(settings.name, { ...query, scope, includeBelow: true });
