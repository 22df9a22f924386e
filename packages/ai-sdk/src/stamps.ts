import { isRecord, type PromptMessage, type ProviderData, partsOf, type ReplyPart } from './protocol.ts';

/** Put on a reply's parts as provider metadata, which the SDK hands back in later prompts as provider options. */
export type Stamp = { runId: string; step: number };

/** Stamps pass through the browser, so anything may come back. */
export function readStamp(data: unknown): Stamp | undefined {
  if (!isRecord(data) || !isRecord(data.ace)) return undefined;
  const { runId, step } = data.ace;
  if (typeof runId !== 'string' || runId === '' || runId.length > 256) return undefined;
  return { runId, step: typeof step === 'number' && Number.isSafeInteger(step) ? step : 0 };
}

export function latestStamp(messages: PromptMessage[]): Stamp | undefined {
  return messages
    .filter(({ role }) => role === 'assistant')
    .flatMap(partsOf)
    .map((part) => readStamp(part.providerOptions))
    .findLast((stamp) => stamp !== undefined);
}

/** Whether the turn's latest stamped reply ended its loop. A provider's own tool may still owe a result after it. */
export function isAnswered(turn: PromptMessage[]): boolean {
  const reply = turn.findLast((message) => latestStamp([message]));
  const count = (type: string, messages: PromptMessage[]): number =>
    messages.flatMap(partsOf).filter((part) => part.type === type).length;
  return (
    reply !== undefined && count('tool-call', [reply]) === 0 && count('tool-call', turn) <= count('tool-result', turn)
  );
}

export function stamped<Part extends { providerMetadata?: ProviderData | undefined }>(
  part: Part,
  stamp: Stamp,
  metadata: ProviderData | undefined = part.providerMetadata,
): Part {
  return { ...part, providerMetadata: { ...metadata, ace: { ...stamp } } };
}

/** Empty text is never stamped: the SDK would then send it back to the provider, where it would have dropped it. */
export function stampContent(content: ReplyPart[], stamp: Stamp): ReplyPart[] {
  return content.map((part) =>
    part.type === 'tool-call' || (part.type === 'text' && part.text) ? stamped(part, stamp) : part,
  );
}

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
