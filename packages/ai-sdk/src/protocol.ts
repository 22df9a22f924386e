import type { Ace } from '@ace/core';

// The little that ACE reads of the language model specifications v2, v3 and v4, so that one object fits all three.
// The public types reach these, so none may come from the kit, which is never installed.

/** Provider options or provider metadata: one object per provider name. */
export type ProviderData = Record<string, Record<string, unknown> | undefined>;

interface PromptPart {
  type: string;
  text?: string | undefined;
  toolCallId?: string | undefined;
  toolName?: string | undefined;
  input?: unknown;
  mediaType?: string | undefined;
  output?: { type: string; value?: unknown; reason?: string | undefined } | undefined;
  providerOptions?: ProviderData | undefined;
  providerMetadata?: ProviderData | undefined;
}

export interface CallParams {
  prompt: { role: string; content: string | PromptPart[]; providerOptions?: ProviderData | undefined }[];
  tools?: { name: string; description?: string | undefined; inputSchema?: unknown }[] | undefined;
  responseFormat?: { type: string; schema?: unknown } | undefined;
  headers?: Record<string, string | undefined> | undefined;
  abortSignal?: AbortSignal | undefined;
  providerOptions?: ProviderData | undefined;
}

export interface ModelName {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
}

/** A request that the middleware has in hand. */
export type Request<Params = CallParams> = { ace: Ace; params: Params; model: ModelName; isStream: boolean };

type Count = number | undefined;
type Tokens = Count | { total?: Count; noCache?: Count; cacheRead?: Count };

export interface Finish {
  finishReason?: string | { unified: string } | undefined;
  usage?: { inputTokens?: Tokens; outputTokens?: Tokens; cachedInputTokens?: Count } | undefined;
  structuredOutputText?: string | undefined;
  providerMetadata?: ProviderData | undefined;
}

/** A part of a generated reply, or a chunk of a streamed one. */
export interface ReplyPart extends Omit<PromptPart, 'output'>, Finish {
  id?: string | undefined;
  delta?: string | undefined;
  result?: unknown;
  isError?: boolean | undefined;
  preliminary?: boolean | undefined;
}

export type GenerateResult = Finish & { content: ReplyPart[]; response?: { body?: unknown } | undefined };
export type StreamResult = { stream: ReadableStream<ReplyPart> };
