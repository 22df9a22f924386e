// The little that ACE reads of the language model specifications v2, v3 and v4, so that one object fits all three.

/** Provider options or provider metadata: one object per provider name. */
export type ProviderData = Record<string, Record<string, unknown> | undefined>;

export interface ToolOutput {
  type: string;
  value?: unknown;
  reason?: string | undefined;
  providerOptions?: ProviderData | undefined;
}

export interface PromptPart {
  type: string;
  text?: string | undefined;
  mediaType?: string | undefined;
  toolCallId?: string | undefined;
  toolName?: string | undefined;
  input?: unknown;
  output?: ToolOutput | undefined;
  providerOptions?: ProviderData | undefined;
}

export interface PromptMessage {
  role: string;
  content: string | PromptPart[];
  providerOptions?: ProviderData | undefined;
}

export interface CallParams {
  prompt: PromptMessage[];
  tools?: { name: string; providerOptions?: ProviderData | undefined }[] | undefined;
  headers?: Record<string, string | undefined> | undefined;
  abortSignal?: AbortSignal | undefined;
  providerOptions?: ProviderData | undefined;
}

export interface ModelName {
  readonly specificationVersion: string;
  readonly provider: string;
  readonly modelId: string;
}

export interface Finish {
  finishReason?: string | { unified: string } | undefined;
  usage?:
    | {
        inputTokens?:
          | number
          | { total?: number | undefined; noCache?: number | undefined; cacheRead?: number | undefined }
          | undefined;
        outputTokens?: number | { total?: number | undefined } | undefined;
        cachedInputTokens?: number | undefined;
      }
    | undefined;
  providerMetadata?: ProviderData | undefined;
}

/** A part of a generated reply, or a chunk of a streamed one. */
export interface ReplyPart extends Finish {
  type: string;
  id?: string | undefined;
  text?: string | undefined;
  delta?: string | undefined;
  toolCallId?: string | undefined;
  toolName?: string | undefined;
  input?: unknown;
  result?: unknown;
  isError?: boolean | undefined;
  preliminary?: boolean | undefined;
}

export interface GenerateResult extends Finish {
  content: ReplyPart[];
  structuredOutputText?: string | undefined;
}

export interface StreamResult {
  stream: ReadableStream<ReplyPart>;
}

export function partsOf(message: PromptMessage | undefined): PromptPart[] {
  return Array.isArray(message?.content) ? message.content : [];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
