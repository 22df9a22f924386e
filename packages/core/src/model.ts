/** A JSON Schema. Ours have an object root, require every property and hold no records, as strict modes demand. */
export type JsonSchema = Record<string, unknown>;

export interface Usage {
  inputTokens?: number | undefined;
  /** Those of `inputTokens` that were read from the provider's cache. */
  cachedTokens?: number | undefined;
  outputTokens?: number | undefined;
}

export interface ModelRequest {
  /** `generator`, `reflector`, `curator`, `judge` or `trial`. A local model keeps one prompt cache per role. */
  role: string;
  system: string;
  prompt: string;
  /** Sent as earlier messages of the conversation. */
  examples?: { prompt: string; reply: string }[] | undefined;
  /** Ask for structured output where the model has it. The caller still validates the reply. */
  schema?: JsonSchema | undefined;
  maxOutputTokens?: number | undefined;
  signal?: AbortSignal | undefined;
}

export interface ModelReply {
  text: string;
  usage?: Usage | undefined;
  finishReason?: 'stop' | 'length' | 'refusal' | 'other' | undefined;
  /** The provider's name for the kind of a refusal, such as `cyber`. */
  refusalCategory?: string | undefined;
}

/**
 * A language model as ACE's roles call it. A cut-off, refused or malformed reply resolves; only a failed call
 * rejects, with the HTTP status, if there is one, as the error's `status` or `statusCode`. Learning obeys a
 * `Retry-After` among the error's `headers`, or its `retryAfterMs`.
 */
export interface Model {
  /** For telemetry, such as `anthropic`. */
  provider?: string | undefined;
  /** For telemetry, such as `claude-sonnet-4-6`. */
  modelId?: string | undefined;
  generate(request: ModelRequest): Promise<ModelReply>;
}

export interface ModelCall {
  request: ModelRequest;
  /** Absent when the call failed. */
  reply?: ModelReply;
  error?: unknown;
  milliseconds: number;
}

export interface Embedder {
  /** Vectors are stored under this id, so it must change whenever the vectors would. */
  id: string;
  /** For telemetry, such as `openai`. */
  provider?: string | undefined;
  /** One vector per text, in order. */
  embed(texts: string[], options?: { signal?: AbortSignal | undefined }): Promise<Float32Array[]>;
}
