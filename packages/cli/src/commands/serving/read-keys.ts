import { randomBytes } from 'node:crypto';
import type { Scope } from '@ace/core';
import type { ApiKey } from '@ace/server';
import { usageError } from '../../shared/errors.ts';
import type { Io } from '../../shared/io.ts';
import { readText } from '../../shared/read-text.ts';
import { operator } from '../playbook/deciding.ts';

export const keyVariables = { read: 'ACE_READ_KEY', write: 'ACE_WRITE_KEY', admin: 'ACE_ADMIN_KEY' } as const;

export const randomAdminKey = (scope: Scope): ApiKey => ({
  key: randomBytes(32).toString('hex'),
  role: 'admin',
  scope,
  name: operator(),
});

/** A variable that is set but empty is an error, as its secret has usually failed to arrive. */
export function keysInEnvironment(): Omit<ApiKey, 'scope'>[] {
  return (['read', 'write', 'admin'] as const).flatMap((role) => {
    const key = process.env[keyVariables[role]]?.trim();
    if (key === undefined) return [];
    if (key.length >= 32) return [{ key, role }];
    throw usageError(`${keyVariables[role]} must have 32 characters or more. Make one with \`openssl rand -hex 32\`.`);
  });
}

/** The server checks each entry. No message quotes the file, as that of `JSON.parse` would. */
export async function keysInFile(path: string, io: Io): Promise<ApiKey[]> {
  const text = await readText(path, io);
  try {
    const keys: unknown = JSON.parse(text);
    if (Array.isArray(keys) && keys.length > 0) return keys;
  } catch {
    throw usageError(`${path} is not valid JSON. Look for a comment, a trailing comma or a missing quotation mark.`);
  }
  throw usageError(`${path} must be a JSON array of one or more { "key": …, "role": "write", "scope": ["acme"] }.`);
}
