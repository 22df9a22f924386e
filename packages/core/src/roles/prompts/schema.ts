import type { JsonSchema } from '../../model.ts';

export const text: JsonSchema = { type: 'string' };

export const oneOf = (...values: string[]): JsonSchema => ({ type: 'string', enum: values });

export const listOf = (items: JsonSchema): JsonSchema => ({ type: 'array', items });

/** Providers' strict modes want every property required and no others allowed. */
export const objectOf = (properties: Record<string, JsonSchema>): JsonSchema => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
