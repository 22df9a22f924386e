import { thinkingAlias } from '@ace/core/adapter';
import { isRecord } from './is-record.ts';

interface Part {
  type: string;
  providerMetadata?: unknown;
  providerOptions?: unknown;
}

/** The aliases of the signed or redacted thinking among these parts. The provider's name varies with Claude's host. */
export function thinkingAliases(parts: string | readonly Part[]): string[] {
  if (typeof parts === 'string') return [];
  return parts
    .filter(({ type }) => type === 'reasoning')
    .flatMap((part) => Object.values(part.providerOptions ?? part.providerMetadata ?? {}))
    .filter(isRecord)
    .map((fields) => fields.signature || fields.redactedData)
    .flatMap((signature) => (signature && typeof signature === 'string' ? thinkingAlias(signature) : []));
}
