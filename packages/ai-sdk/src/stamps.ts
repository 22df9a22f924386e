import type { PromptPart } from '@ace/adapter-kit/codecs/ai-sdk';
import type { Stamp } from '@ace/core';
import type { ProviderData, ReplyPart } from './protocol.ts';

// A stamp goes on a reply's parts as provider metadata, which the SDK hands back in later prompts as provider options.

/** Stamps pass through the browser, so anything may come back. */
export function readStamp(data: unknown): Stamp | undefined {
  const { runId, step } = Object(Object(data).ace);
  if (typeof runId !== 'string' || runId === '' || runId.length > 256) return undefined;
  return { runId, step: Number.isSafeInteger(step) && step >= 0 ? step : undefined };
}

export const stampIn = (parts: PromptPart[]): Stamp | undefined =>
  parts.map((part) => readStamp(part.providerOptions)).findLast(Boolean);

export function stamped<Part extends { providerMetadata?: ProviderData | undefined }>(
  part: Part,
  stamp: Stamp,
  metadata: ProviderData | undefined = part.providerMetadata,
): Part {
  return { ...part, providerMetadata: { ...metadata, ace: stamp } };
}

/** Empty text is never stamped: the SDK would then send it back to the provider, where it would have dropped it. */
export const stampContent = (content: ReplyPart[], stamp: Stamp): ReplyPart[] =>
  content.map((part) =>
    part.type === 'tool-call' || (part.type === 'text' && part.text) ? stamped(part, stamp) : part,
  );

/** On a streamed text, later metadata replaces earlier, so each stamp repeats the provider's latest. */
export function chunkStamper(stamp: Stamp): (chunk: ReplyPart) => ReplyPart {
  const texts = new Map<string | undefined, { metadata?: ProviderData | undefined; hasText: boolean }>();

  return (chunk) => {
    if (chunk.type === 'tool-call' || chunk.type === 'finish') return stamped(chunk, stamp);
    if (chunk.type === 'text-start') texts.set(chunk.id, { metadata: chunk.providerMetadata, hasText: false });
    const text = chunk.type === 'text-delta' || chunk.type === 'text-end' ? texts.get(chunk.id) : undefined;
    if (!text) return chunk;

    text.metadata = chunk.providerMetadata ?? text.metadata;
    const needsStamp = text.hasText ? chunk.type === 'text-end' || chunk.providerMetadata : chunk.delta;
    if (!needsStamp) return chunk;
    text.hasText = true;
    return stamped(chunk, stamp, text.metadata);
  };
}
