import { AceError } from '../errors.ts';
import type { Scope } from '../playbook/types.ts';
import type { RunIdentity } from '../runs/types.ts';

/**
 * The `scope` for `startRun`. The call's own options, which the app knows as `name`, may narrow the adapter's scope
 * but not leave it. The app's function runs once: by the time that a run is resumed, the context may be another's.
 */
export function scopeOfCall<Context>(
  { scope = [] }: RunIdentity<Context>,
  context: Context,
  options: unknown,
  name: string,
): () => Scope | Promise<Scope> {
  if (typeof scope !== 'function') return () => narrow(scope, options, name);
  const resolve = async (): Promise<Scope> => narrow(await scope(context), options, name);
  let resolved: Promise<Scope> | undefined;
  return () => (resolved ??= resolve());
}

function narrow(outer: Scope, options: unknown, name: string): Scope {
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
