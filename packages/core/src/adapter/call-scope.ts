import { AceError } from '../errors.ts';
import type { Scope } from '../playbook/types.ts';

/** The scope of a call, whose own options may narrow the adapter's but not leave it. `name` is how the app sets them. */
export function scopeOfCall(outer: Scope, options: unknown, name: string): Scope {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new AceError('invalid-input', `${name} must be an object.`);
  }
  // `scope: undefined` is a tenant that went missing, so the key's presence counts.
  if (!('scope' in options) || !Array.isArray(outer)) return outer;
  const inner = options.scope;
  if (!Array.isArray(inner)) {
    throw new AceError('invalid-input', `The scope in ${name} must be a list of names, such as ['acme'].`);
  }
  if (outer.some((part, index) => inner[index] !== part)) {
    throw new AceError('invalid-input', `The scope in ${name} must start with the scope given to the adapter.`);
  }
  return inner;
}
