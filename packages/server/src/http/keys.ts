import type { Scope } from '@ace/core';
import { sha256 } from 'hono/utils/crypto';
import { z } from 'zod';
import { Refusal } from '../agent/failures.ts';
import { name } from '../api/playbook-schemas.ts';
import { type Role, roles } from '../api/route.ts';

export interface Access {
  role: Role;
  /** This scope and those below it. The root, `[]`, covers every tenant. */
  scope: Scope;
  /** Ties the caller to one user: its runs, lessons and votes are that user's, whatever it says. */
  userId?: string | undefined;
  /** Who holds it, as the history is to name them. By default the `userId`, or else a few digits of the key's hash. */
  name?: string | undefined;
  /** Its holder could open the store itself. With the role `admin` at the root, it is told the other playbooks' names. */
  wholeStore?: boolean | undefined;
}

export interface ApiKey extends Access {
  /** At least 32 characters, as from `openssl rand -hex 32`. */
  key: string;
}

export interface Caller extends Access {
  /** The one user as whom it counts wherever it names no other. */
  countsAs: string;
  hasKey: boolean;
}

const shape = {
  error(issue: z.core.$ZodRawIssue): string {
    // A key that is used as a field's name must not be quoted.
    const names = issue.code === 'unrecognized_keys' ? issue.keys.filter((field) => /^[a-z_]{1,16}$/i.test(field)) : [];
    return `must have a role and a scope, and no unknown field${names.map((field) => `: "${field}"`)[0] ?? ''}`;
  },
};

export const accessSchema = z.strictObject(
  {
    role: z.enum(roles),
    scope: z.array(name, 'must be an array such as ["acme"], or [] for every scope').max(8),
    userId: name.optional(),
    name: name.optional(),
    wholeStore: z.boolean().optional(),
  },
  shape,
);

const keyRule = 'must be 32 to 512 letters, digits or punctuation marks. Make one with `openssl rand -hex 32`';

export const keysSchema = z
  .array(z.strictObject({ key: z.string(keyRule).regex(/^[!-~]{32,512}$/, keyRule), ...accessSchema.shape }, shape))
  .refine((keys) => new Set(keys.map(({ key }) => key)).size === keys.length, 'must not hold the same key twice');

export const isWithin = (scope: Scope, upper: Scope): boolean => upper.every((part, index) => part === scope[index]);

const digestOf = async (key: string): Promise<string> => String(await sha256(key));

export const keylessCaller = (access: Access): Caller => ({
  ...access,
  name: access.name ?? access.userId,
  countsAs: access.userId ?? 'key:anonymous',
  hasKey: false,
});

/** Keys are looked up by their digest, so the time that it takes says nothing of a key. */
export function authenticator(
  keys: ApiKey[],
  anonymous: Access | undefined,
): (authorization: string | null) => Promise<Caller> {
  let byDigest: Promise<Map<string, ApiKey>> | undefined;

  return async (authorization) => {
    // Where there are no keys, the header belongs to the authentication in front.
    if (anonymous && (authorization === null || keys.length === 0)) return keylessCaller(anonymous);
    byDigest ??= Promise.all(keys.map(async (each) => [await digestOf(each.key), each] as const)).then(
      (entries) => new Map(entries),
    );
    const given = await digestOf(/^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1] ?? '');
    const found = (await byDigest).get(given);
    if (!found) throw new Refusal('unauthorized', 'Send a valid key, as "Authorization: Bearer KEY".');
    const { role, scope, userId, wholeStore } = found;
    const name = found.name ?? userId ?? `key ${given.slice(0, 8)}`;
    return { role, scope, userId, name, wholeStore, countsAs: userId ?? `key:${given.slice(0, 16)}`, hasKey: true };
  };
}
