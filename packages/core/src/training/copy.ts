import type { Ace } from '../ace.ts';
import type { PlaybookWriter } from '../editing/playbook-writer.ts';
import type { Events } from '../events.ts';
import type { Learner } from '../learning/learner.ts';
import type { Reflector } from '../learning/reflector.ts';
import type { Lifecycle } from '../lifecycle.ts';
import type { Scope } from '../playbook/types.ts';
import type { PolicyKeeper } from '../policy/keeper.ts';
import type { Proposals } from '../review/proposals.ts';
import type { RoleSettings, Roles } from '../roles/roles.ts';
import type { Redact, RunRecord } from '../runs/types.ts';
import type { Retrieval } from '../search/retrieval.ts';
import type { Settings } from '../settings.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import type { Playbooks } from '../store/playbooks.ts';
import type { Runs } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import type { Examiner } from '../trials/examiner.ts';
import type { KnownRuns } from '../trials/known-runs.ts';
import type { Answerer } from '../trials/types.ts';

export type RoleControl = Pick<RoleSettings, 'signal' | 'beforeCall'> & {
  rooms?: RoleSettings['rooms'];
  sampleSuccess?: () => boolean;
  /** In training: who answers trials, given the replay to fall back on. */
  answerer?: ((replay: Answerer) => Answerer) | undefined;
};

/** The playbook that training starts from, and publishes to. */
export interface Original {
  cache: PlaybookCache;
  writer: PlaybookWriter;
  playbooks: Playbooks;
  lifecycle: Lifecycle;
  policy: PolicyKeeper;
  events: Events;
  settings: Settings;
  copyOn(store: Store, settings: Settings, control: RoleControl): Copy;
}

/** A playbook in memory, with what it takes to answer from it and learn into it. */
export interface Copy {
  ace: Ace;
  cache: PlaybookCache;
  retrieval: Retrieval;
  writer: PlaybookWriter;
  playbooks: Playbooks;
  runs: Runs;
  roles: Roles;
  reflector: Reflector;
  proposals: Proposals;
  learner: Learner;
  examiner: Examiner;
  knownRuns(scope: Scope, inHand?: RunRecord[]): KnownRuns;
  redact: Redact;
  settings: Settings;
}
