import { thinkingAlias } from '@ace/core/adapter';
import { type PromptMessage, type ProviderData, partsOf } from './protocol.ts';

/** The alias for a part that holds Claude's signed thinking. The provider's name varies with the host. */
export function thinkingAliasOf(type: string, data: ProviderData | undefined): string | undefined {
  if (!type.startsWith('reasoning')) return undefined;
  for (const fields of Object.values(data ?? {})) {
    const signature = fields?.signature || fields?.redactedData;
    if (signature && typeof signature === 'string') return thinkingAlias(signature);
  }
  return undefined;
}

export function replayedThinking(message: PromptMessage): string[] {
  return partsOf(message).flatMap((part) => thinkingAliasOf(part.type, part.providerOptions) ?? []);
}
