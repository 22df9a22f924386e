import * as z from 'zod/mini';
import { validate } from '../validate.ts';
import type { Scope } from './types.ts';

/** Names that a store indexes. Databases disagree on control characters and broken Unicode, so those are refused. */
export const nameSchema = z.string('must be a string').check(
  z.maxLength(256, 'must be at most 256 characters'),
  z.refine((name) => name.trim() !== '', 'must not be empty'),
  z.refine((name) => !/[\p{Cc}\p{Cs}]/u.test(name), 'must not hold control characters'),
);

export const scopeSchema = z.array(nameSchema, 'must be an array of strings').check(
  z.maxLength(8, 'must have at most 8 parts'),
  // A scope is part of every key, and PostgreSQL indexes no key of more than about 2,700 bytes.
  z.refine((scope) => new TextEncoder().encode(JSON.stringify(scope)).length <= 512, 'must be at most 512 bytes'),
);

export const parseScope = (scope: unknown): Scope => validate(scopeSchema, scope, 'The scope');

export const scopeOrRoot = (scope: Scope | undefined): Scope => (scope === undefined ? [] : parseScope(scope));

export const parseRunId = (id: unknown): string => validate(nameSchema, id, 'The run id');

/** The id, if it is one that a store can index. Most calls have none, and a failed parse is slow. */
export const asName = (id: string | undefined): string | undefined =>
  id === undefined ? undefined : nameSchema.safeParse(id).data;

export const scopeKey = (scope: Scope): string => JSON.stringify(scope);

/** The root, and each scope on the way down to this one, itself included. */
export const pathTo = (scope: Scope): Scope[] =>
  Array.from({ length: scope.length + 1 }, (_, depth) => scope.slice(0, depth));

export const isAbove = (upper: Scope, lower: Scope): boolean =>
  upper.length < lower.length && upper.every((part, index) => part === lower[index]);

/** Whether a scope is `upper` or below it. */
export const isWithin = (scope: Scope, upper: Scope): boolean => upper.every((part, index) => part === scope[index]);

/** So that one query reads a thing once for each scope. */
export function oncePerScope<Value>(read: (scope: Scope) => Promise<Value>): (scope: Scope) => Promise<Value> {
  const known = new Map<string, Promise<Value>>();
  return (scope) => {
    const value = known.get(scopeKey(scope)) ?? read(scope);
    known.set(scopeKey(scope), value);
    return value;
  };
}
