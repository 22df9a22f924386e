import type { ApiOutput } from '@ace/server';

export type Access = ApiOutput<'getAccess'>;
export type Playbook = ApiOutput<'getPlaybook'>;
export type Story = ApiOutput<'getStory'>;
export type Bullet = Story['bullet'];
export type Scope = Bullet['scope'];
export type Revision = ApiOutput<'listHistory'>['revisions'][number];
export type Change = Revision['changes'][number];
export type Proposal = ApiOutput<'listProposals'>['proposals'][number];
export type Conflict = ApiOutput<'listConflicts'>['conflicts'][number];
export type Run = ApiOutput<'getRun'>;
export type Stats = ApiOutput<'getStats'>;
export type Today = ApiOutput<'getToday'>;
export type Tenant = ApiOutput<'listTenants'>['tenants'][number];
export type Policy = ApiOutput<'getPolicy'>['inForce'];
