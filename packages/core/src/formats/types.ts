import type { Bullet } from '../playbook/types.ts';

/** The formats that can be written. */
export const formats = [
  'ace',
  'markdown',
  'skill',
  'reference',
  'appworld',
  'ax',
  'ax-snapshot',
  'kayba',
  'aegis',
  'aegis-seed',
] as const;

export type Format = (typeof formats)[number];

export type ReadFormat = Format | 'kayba-v0' | 'kayba-v1' | 'aegis-jsonl';

/** A bullet without its scope, since a file can be imported into any. */
export interface ExportedBullet extends Omit<Bullet, 'scope' | 'byPerson' | 'seen'> {
  /** Given only where `origin` does not tell: by default, all but a learned bullet is a person's. */
  byPerson?: boolean | undefined;
  conflictsWith?: string[] | undefined;
  /** How many of the harmful votes were cast before it was last rewritten or restored. */
  forgiven?: number | undefined;
}

export interface ExportFile {
  formatVersion: 1;
  name: string;
  /** In order of arrival, retired ones included. */
  bullets: ExportedBullet[];
}

type AlwaysRead = 'content' | 'status' | 'helpful' | 'harmful' | 'sources';
type MayBeLeftOut = 'id' | 'section' | 'locked' | 'supersededBy' | 'metadata' | 'createdAt' | 'updatedAt';

/** A bullet as a file gives it. */
export type ImportedBullet = Pick<Bullet, AlwaysRead> & { [Field in MayBeLeftOut]?: Bullet[Field] | undefined } & {
  conflictsWith: string[];
  forgiven: number;
  byPerson?: boolean | undefined;
};

/** Part of a file that holds no lesson. `at` is a line, or an entry's place in the JSON. */
export interface Skipped {
  at: string;
  reason: string;
}
