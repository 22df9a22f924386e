import type { Scope, StoreKey } from '@ace/core';
import { type Expression, sql } from 'kysely';

export interface EncodedKey {
  name: string;
  scope: string;
}

/** JSON's escapes, since a text column cannot be trusted with NUL or a lone surrogate. Plain ids stay as they are. */
export function encodeKey(text: string): string {
  return JSON.stringify(text).slice(1, -1);
}

export function decodeKey(encoded: string): string {
  return JSON.parse(`"${encoded}"`);
}

/** Each part is quoted, so a scope's text is a prefix of exactly the scopes below it. The root is empty. */
export function encodeScope(scope: Scope): string {
  return scope.map((part) => `${JSON.stringify(part)}/`).join('');
}

/** The rows of an encoded scope and of those below it, which go on with a quotation mark: the character before `#`. */
export function isWithin(scope: string): Expression<boolean> {
  // With no condition for the root, the planner is free to use any index.
  return scope === '' ? sql`true` : sql`(scope >= ${scope} and scope < ${`${scope}#`})`;
}

export function decodeScope(encoded: string): Scope {
  return Array.from(encoded.matchAll(/"((?:[^"\\]|\\.)*)"\//gs), ([, part = '']) => decodeKey(part));
}

export function encodeStoreKey({ name, scope }: StoreKey): EncodedKey {
  return { name: encodeKey(name), scope: encodeScope(scope) };
}

export function distinctKeys(texts: string[]): string[] {
  return [...new Set(texts)].map(encodeKey);
}

/** SQL has no infinite limit. */
export function encodeLimit(limit: number = Number.POSITIVE_INFINITY): number {
  return Math.min(limit, Number.MAX_SAFE_INTEGER);
}

export function encodeVector(vector: Float32Array): Uint8Array {
  return new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength);
}

/** Copies, since a driver's bytes may sit unaligned in a shared buffer. */
export function decodeVector(bytes: Uint8Array): Float32Array {
  return new Float32Array(new Uint8Array(bytes).buffer);
}
