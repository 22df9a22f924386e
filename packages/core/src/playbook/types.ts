/** A path such as `['acme', 'billing-agent']`. The root is `[]`. */
export type Scope = readonly string[];

export type Metadata = Record<string, unknown>;

/** One lesson. */
export interface Bullet {
  /** Such as `refunds-00042`: unique under the playbook's name across scopes, and never reused. */
  id: string;
  scope: Scope;
  section: string;
  content: string;
  helpful: number;
  harmful: number;
  /** How many of the harmful votes came before it was last rewritten or restored. They no longer count against it. */
  forgiven?: number | undefined;
  status: 'active' | 'retired';
  origin: 'learned' | 'written' | 'imported';
  /** Learning and refinement leave a locked bullet alone, and `select` always sends it. */
  locked: boolean;
  /** A person wrote, edited, approved, retired or locked it. Learning and votes only propose to change it, and pruning spares it. */
  byPerson: boolean;
  /** The first 50 runs that taught it. */
  sources: string[];
  supersededBy?: string | undefined;
  metadata: Metadata;
  createdAt: string;
  updatedAt: string;
  /** Stands for its text, section, details, lock and status as you have read them. Send it back with a change. */
  seen: string;
}

/** What a change may say of its sender. */
export interface Decision<Seen = string> {
  /** The state that the sender saw. The change is refused if that no longer holds when it is committed. */
  seen?: Seen | undefined;
  /** Who decided, for the history. */
  by?: string | undefined;
}

/** The part of a bullet that revisions record and rollback restores: all but its votes and sources. */
export interface BulletVersion
  extends Omit<Bullet, 'helpful' | 'harmful' | 'forgiven' | 'sources' | 'byPerson' | 'seen'> {
  /** Order of arrival within the scope. */
  position: number;
  /** Bullets that were combined into this one. Their votes count as its own while they stay retired. */
  combined: string[];
  /** Older bullets that this one may contradict. */
  conflictsWith: string[];
}

/**
 * A bullet as a scope stores it, with only the votes cast on it directly. An entry whose `scope` is an ancestor's
 * has no content: it holds this scope's own votes on that inherited bullet, and whether it is retired here.
 */
export interface Entry extends BulletVersion, Pick<Bullet, 'helpful' | 'harmful' | 'forgiven' | 'sources'> {
  /** The last revision that changed it. */
  changedIn: number;
  /** The last revision that changed its text, if any has. On a note: the one whose text its votes are about. */
  rewrittenIn?: number | undefined;
  /** Its id and time of making elsewhere, if it had to take a new id here. */
  importedAs?: string | undefined;
  /** The last revision in which something other than learning or refinement changed it, or 0. */
  editedIn: number;
  /** Read it with `isPersons`: release 0.1.0 stored only `editedIn`. */
  byPerson?: boolean | undefined;
  /** Those of its sources that taught its present text. Absent while they all did. */
  backers?: string[] | undefined;
  /** A person typed its present text. */
  isTyped?: boolean | undefined;
  /** Hashes of the learned texts that a person has replaced. */
  overruled?: number[] | undefined;
  /** How its text was checked for duplicates: `text` or an embedder's id. Absent until it is checked. */
  comparedBy?: string | undefined;
  /** The trial of its present text. */
  trial?: Evidence | undefined;
  /** The latest try of its removal in this scope. Read it with `measureOf`. */
  measure?: Measure | undefined;
}

/** What a lesson does, as the try of its removal found: the runs that are right only with it, and only without it. */
export interface Measure {
  /** The lesson's at that time. It is void once they differ. */
  rewrittenIn: number;
  runs: number;
  fixed: number;
  broken: number;
  interval: [number, number];
  /** Some of those runs. */
  fixedIds: string[];
  brokenIds: string[];
  createdAt: string;
}

/** What a lesson's trial found, as run ids: those that it fixed, left right, and broke. */
export interface Evidence {
  /** One that has `failed` goes live only if a person approves it. */
  verdict: 'passed' | 'failed' | 'untried';
  fixed: string[];
  kept: string[];
  broken: string[];
  /** How many more of each there were, whose ids are not kept. */
  unnamed?: { fixed: number; kept: number; broken: number } | undefined;
}

/** Why a trial makes a lesson wait. */
export interface Doubt {
  reason: string;
  /** Another run that teaches the same lets it through. Otherwise it takes a trial without doubt, or a person. */
  endsOnRepeat?: boolean | undefined;
  /** Only other users' runs speak against it, so its own user may have it. */
  isOthers?: boolean | undefined;
}

/** What may be said of a lesson beside its text. The first three go into `metadata`: searched, but never sent. */
export interface LessonDetails {
  errorPattern?: string | undefined;
  correctApproach?: string | undefined;
  /** The situations in which it applies. */
  contexts?: string[] | undefined;
  /** The run of this scope that it was drawn from. It goes into `sources`, and `forget` of that run erases the lesson. */
  runId?: string | undefined;
}

export type Operation =
  | ({
      type: 'add';
      section?: string | undefined;
      content: string;
      metadata?: Metadata;
      locked?: boolean;
      /** `false` leaves the bullet to learning, as if it had been learned. */
      byPerson?: boolean;
    } & LessonDetails)
  | {
      type: 'update';
      id: string;
      section?: string;
      content?: string;
      metadata?: Metadata;
      locked?: boolean;
      byPerson?: boolean;
    }
  /** The oldest bullet takes the content and the votes; the others are retired. */
  | { type: 'combine'; ids: string[]; content: string }
  | { type: 'retire'; id: string; reason?: string; supersededBy?: string }
  | { type: 'restore'; id: string }
  /** Settles a conflict by letting both bullets stand. */
  | { type: 'keep'; ids: string[] }
  | {
      type: 'vote';
      id: string;
      vote: 'helpful' | 'harmful';
      voter?: string;
      runId?: string;
      task?: string;
      note?: string;
    };

export interface Applied {
  operation: Operation;
  /** The bullet that it made or changed. */
  id: string;
}

export interface Rejected {
  /** As it was proposed, so it need not be a valid operation. */
  operation: unknown;
  reason: string;
  /** For the reasons that are no fault of the operation. `id` is the lesson that says the same, or that has drifted. */
  cause?: { type: 'duplicate' | 'changed' | 'retired'; id: string } | { type: 'forgotten' } | undefined;
}

export interface Change {
  type: Exclude<Operation['type'], 'vote'> | 'conflict' | 'rollback';
  reason?: string | undefined;
  /** Absent when the bullet is new. */
  before?: BulletVersion | undefined;
  after: BulletVersion;
  /** The runs whose words it holds, and the proposal as which it waited. */
  runIds?: string[] | undefined;
  proposalId?: string | undefined;
  /** The inputs of training's runs that became its contexts or exceptions after it was written. */
  inputs?: { runId: string; text: string }[] | undefined;
  /** A person approved it: as it was proposed, or with a text of their own. */
  approved?: 'as-proposed' | 'reworded' | undefined;
  /** The bullet of a scope below that `promote` made this one from. */
  promotedFrom?: string | undefined;
}

export interface Revision {
  scope: Scope;
  /** Counts from 1 in each scope. Revision 0 is the empty playbook. */
  revision: number;
  source: 'learned' | 'trained' | 'written' | 'imported' | 'refined' | 'rollback' | 'withdrawn' | 'forgotten';
  runIds: string[];
  changes: Change[];
  /** Who decided on it, if the caller said. */
  by?: string | undefined;
  /** It is a person's approval of a proposal: as that stood, or with edits to its text, section or details. */
  approval?: 'as-proposed' | 'edited' | undefined;
  /** The one revision that it undid. */
  undid?: number | undefined;
  /** On a rollback that `autoRollback` made: the scores up to the last good revision, and since. */
  drop?:
    | { revision: number; before: { count: number; meanScore: number }; after: { count: number; meanScore: number } }
    | undefined;
  createdAt: string;
}

export interface Vote {
  bulletId: string;
  /** A bullet holds one vote per ballot. That is its user's, else its run's, else its voter's, else one of its own. */
  ballot: string;
  vote: 'helpful' | 'harmful';
  voter?: string | undefined;
  runId?: string | undefined;
  /** A hash of the run's `userId`, by which `minSupport` tells users apart. */
  userKey?: string | undefined;
  /** How many earlier runs of that user cast the same vote. They are not counted. */
  repeats?: number | undefined;
  /** What the voter was doing. */
  task?: string | undefined;
  note?: string | undefined;
  createdAt: string;
}

/** Two active bullets that read alike but differ in a negation, a number or a name. */
export interface Conflict {
  older: Bullet;
  newer: Bullet;
  /** Where it can be settled. */
  scope: Scope;
  /** Stands for both lessons as you have read them, and for their conflict being open. */
  seen: string;
}

/** A learned change that waits. The shared playbook stays as it is until the proposal is approved or has enough support. */
export interface Proposal {
  id: string;
  scope: Scope;
  /** `stale` once a bullet that it would change has changed. It can then only be rejected. */
  status: 'waiting' | 'stale' | 'rejected';
  operation: Operation;
  /** The bullets that it would change, as they read when it was made. */
  replaces: { id: string; content: string }[];
  /** Why it waits. */
  reasons: string[];
  /** The first 50 runs that taught it. */
  runIds: string[];
  /** How many distinct users have taught it. */
  support: number;
  /** It is those users' own lesson, and is sent to their runs meanwhile. */
  isServed: boolean;
  createdAt: string;
  updatedAt: string;
  /** Stands for its wording and status as you have read them. Send it back with your decision. */
  seen: string;
}

/** One speaker's part in a proposal, in their own words. */
export interface Teaching {
  /** Absent for trusted feedback, and for the app's own code. */
  userKey?: string | undefined;
  runIds: string[];
  operation: Operation;
  /** The names, numbers and addresses in its text that no other user's run has held so far. */
  unconfirmed: string[];
  /** Its text has words from a bullet that it would change. */
  isBorrowed?: boolean | undefined;
  /** The runs that taught the own lessons whose place it took. */
  superseded?: string[] | undefined;
  /** Of this wording. */
  trial?: Evidence | undefined;
  isServed: boolean;
}

/** A proposal as it is stored. Its `operation` and `runIds` follow from its teachings. */
export interface ProposalRecord extends Omit<Proposal, 'support' | 'status' | 'reasons' | 'isServed' | 'seen'> {
  status: 'waiting' | 'rejected';
  rejectedBy?: string | undefined;
  /** Why only a person can let it through. Without any, it waits for support alone. */
  flags: string[];
  doubt?: Doubt | undefined;
  teachings: Teaching[];
  /** 0 where support is not asked for. */
  supportNeeded: number;
}

/** Another run's words for a bullet, which take the place of its text if that is forgotten. */
export interface Wording {
  /** The hash of the text that it repeats. */
  of: number;
  content: string;
  runIds: string[];
  userKey?: string | undefined;
}
