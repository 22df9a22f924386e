import type { SyncLesson } from '../formats/sync-file.ts';
import type { Scope } from '../playbook/types.ts';

export interface SyncOptions {
  /** Gives the plan, and writes nothing. */
  dryRun?: boolean | undefined;
  /** Lets the file undo drift: all of it, or that of the lessons with these ids. */
  overwrite?: 'all' | string[] | undefined;
}

/** How one lesson differs. A side is absent where the lesson is not live. */
export interface Difference {
  /** Its id in the target, once it has one. */
  id?: string | undefined;
  /** It is a lesson of a scope above, which this one takes or goes without. */
  inherited?: true | undefined;
  target?: SyncLesson | undefined;
  file?: SyncLesson | undefined;
}

export interface ScopeSync {
  scope: Scope;
  /** The scope's revision afterwards. */
  revision: number;
  changes: (Difference & { type: 'add' | 'change' | 'retire' })[];
  /** What the target did that the file has not seen. With `conflict`, the file has changed that lesson too. */
  drift: (Difference & { type: 'added' | 'changed' | 'retired'; conflict: boolean })[];
  /** The lessons of the file that hold what `forget` erased, by their place in the scope's list. */
  forgotten: { index: number; id?: string | undefined }[];
}

export interface SyncReport {
  /** Only those in which the file and the target differed, the root first. */
  scopes: ScopeSync[];
}
