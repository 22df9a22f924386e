import type { Model, ModelReply, ModelRequest } from '@ace/core';

export interface SchemaFallbackOptions extends Omit<Model, 'generate'> {
  /** `false` never sends a schema. */
  structuredOutput?: boolean | undefined;
  /** Whether a failed call is worth repeating without its schema. */
  mayBeRefusal(error: unknown): boolean;
}

function withSchemaAsText({ schema, ...request }: ModelRequest): ModelRequest {
  const instruction = schema && `Reply with JSON alone, in this schema: ${JSON.stringify(schema)}`;
  return { ...request, system: [request.system, instruction].filter(Boolean).join('\n\n') };
}

/** Groq refuses one reply that misses its schema just as others refuse the schema itself. */
const minRefusals = 2;
const restMs = 3_600_000;

/** A model that asks for structured output. A schema that is refused twice running goes in the prompt for an hour. */
export function withSchemaFallback(
  send: (request: ModelRequest) => Promise<ModelReply>,
  { structuredOutput = true, mayBeRefusal, provider, modelId }: SchemaFallbackOptions,
): Model {
  const refused = new Map<string, { count: number; at: number }>();
  return {
    provider,
    modelId,
    async generate(request) {
      const key = JSON.stringify(request.schema);
      const { count = 0, at = 0 } = refused.get(key) ?? {};
      const isResting = count >= minRefusals && Date.now() < at + restMs;
      if (!request.schema || !structuredOutput || isResting) return send(withSchemaAsText(request));
      try {
        const reply = await send(request);
        refused.delete(key);
        return reply;
      } catch (error) {
        if (!mayBeRefusal(error)) throw error;
        // Providers word a refusal in many ways. The proof is that the same call works without the schema.
        const reply = await send(withSchemaAsText(request));
        refused.set(key, { count: count + 1, at: Date.now() });
        return reply;
      }
    },
  };
}
