import { z } from 'zod';
import { errorBody } from './error-schema.ts';
import { type Route, routes } from './routes.ts';

type Json = Record<string, unknown>;

function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, {
    io,
    override({ jsonSchema }) {
      // Answers may gain fields, which a generated client must not refuse.
      if (io === 'output' && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      delete jsonSchema.readOnly;
    },
  });
  return rest;
}

const asJson = (schema: unknown): Json => ({ 'application/json': { schema } });

const scopeParameter = {
  name: 'scope',
  in: 'query',
  description: "As `acme/billing`, or as a JSON array if a part holds a slash. The default is the key's scope.",
  schema: { type: 'string' },
};

function queryParameters(input: z.ZodObject): Json[] {
  // The output side gives the types that the text of a query stands for.
  const { properties = {} } = jsonSchemaOf(input, 'output');
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: 'query',
    required: !input.shape[name].safeParse(undefined).success,
    schema,
  }));
}

function operationOf(operationId: string, { method, path, role, summary, input, output }: Route): Json {
  const isRead = method === 'GET';
  return {
    operationId,
    summary,
    tags: [role],
    security: [{ key: [role] }],
    parameters: [
      ...(path.includes(':id') ? [{ name: 'id', in: 'path', required: true, schema: { type: 'string' } }] : []),
      scopeParameter,
      ...(isRead ? queryParameters(input) : []),
    ],
    ...(!isRead && { requestBody: { required: true, content: asJson(jsonSchemaOf(input, 'input')) } }),
    responses: {
      200: { description: 'Done.', content: asJson(jsonSchemaOf(output, 'output')) },
      ...(isRead && { 304: { description: 'The `ETag` in `If-None-Match` still holds.' } }),
      default: { description: 'Refused or failed.', content: asJson({ $ref: '#/components/schemas/Error' }) },
    },
  };
}

export function openApiDocument(basePath: string): Json {
  const paths: Record<string, Json> = {};
  for (const [name, route] of Object.entries(routes)) {
    const path = route.path.replace(':id', '{id}');
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(name, route) };
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'ACE',
      version: '1',
      description: 'Each operation is tagged with the weakest role that may call it.',
    },
    servers: [{ url: basePath || '/' }],
    paths,
    components: {
      schemas: { Error: jsonSchemaOf(errorBody, 'output') },
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
    },
  };
}
