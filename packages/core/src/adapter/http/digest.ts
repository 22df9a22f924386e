import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

/** A database may hand a stored message back with its keys in another order. */
function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Not `crypto.subtle`, which is asynchronous: a reply's aliases must exist before the app sees its last chunk. */
export const digest = (...values: unknown[]): string =>
  bytesToHex(sha256(utf8ToBytes(JSON.stringify(values, withSortedKeys)))).slice(0, 32);
