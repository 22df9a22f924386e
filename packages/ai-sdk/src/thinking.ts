import { type PromptMessage, type ProviderData, partsOf } from './protocol.ts';

/**
 * Claude refuses a replayed thinking block once the text before it has changed, so its signature names the run whose
 * block must be repeated. Every adapter uses this form. The provider's name varies with the host.
 */
export function thinkingAlias(type: string, data: ProviderData | undefined): string | undefined {
  if (!type.startsWith('reasoning')) return undefined;
  for (const fields of Object.values(data ?? {})) {
    const signature = fields?.signature || fields?.redactedData;
    if (signature && typeof signature === 'string') return `thinking:${signature.slice(-96)}`;
  }
  return undefined;
}

export function replayedThinking(message: PromptMessage): string[] {
  return partsOf(message).flatMap((part) => thinkingAlias(part.type, part.providerOptions) ?? []);
}
