import { z } from 'zod';
import { errorBody } from './error-schema.ts';
import * as playbook from './playbook-schemas.ts';
import { linesType, type Route } from './route.ts';
import { routes } from './routes.ts';
import * as runs from './run-schemas.ts';
import { stats } from './stats-schema.ts';

type Json = Record<string, unknown>;

/** Without a name, a generator makes a type for each place in which a schema is used. */
const components: Record<string, z.core.$ZodType> = {
  ApiError: errorBody,
  ApplyResult: playbook.applyResult,
  Bullet: playbook.bullet,
  BulletVersion: playbook.bulletVersion,
  Change: playbook.change,
  Feedback: runs.feedback,
  ListedFeedback: runs.listedFeedback,
  ModelStep: runs.modelStep,
  Operation: playbook.pastOperation,
  Proposal: playbook.proposal,
  Reflection: runs.reflection,
  Revision: playbook.revision,
  Run: runs.run,
  RunSummary: runs.listedRun,
  Stats: stats,
  ToolStep: runs.toolStep,
  Vote: playbook.vote,
};

const referenceTo = (schema: z.core.$ZodType): Json | undefined => {
  const name = Object.keys(components).find((each) => components[each] === schema);
  return name === undefined ? undefined : { $ref: `#/components/schemas/${name}` };
};

function jsonSchemaOf(schema: z.core.$ZodType, io: 'input' | 'output'): z.core.JSONSchema.BaseSchema {
  const { $schema, ...rest } = z.toJSONSchema(schema, {
    io,
    override({ zodSchema, jsonSchema }) {
      // Answers may gain fields, which a generated client must not refuse.
      if (io === 'output' && jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
      delete jsonSchema.readOnly;
      // A tuple's `items: false` makes openapi-python-client refuse the whole document. Its length is also stated.
      if (jsonSchema.items === false) delete jsonSchema.items;
      const reference = zodSchema !== schema && referenceTo(zodSchema);
      if (!reference) return;
      for (const keyword of Object.keys(jsonSchema)) delete jsonSchema[keyword];
      Object.assign(jsonSchema, reference);
    },
  });
  return rest;
}

const asJson = (schema: unknown): Json => ({ 'application/json': { schema } });

const scopeParameter = {
  name: 'scope',
  in: 'query',
  description:
    "As `acme/billing`, or as a JSON array if a part holds a slash. `/` is the root. The default is the key's scope.",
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

function operationOf(operationId: string, { method, path, role, summary, input, output, isStreamed }: Route): Json {
  const schema = referenceTo(output) ?? jsonSchemaOf(output, 'output');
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
      200: isStreamed
        ? {
            description: 'One of these on each line. Close the connection to stop.',
            content: { [linesType]: { schema } },
          }
        : { description: 'Done.', content: asJson(schema) },
      ...(isRead && { 304: { description: 'The `ETag` in `If-None-Match` still holds.' } }),
      default: { description: 'Refused or failed.', content: asJson(referenceTo(errorBody)) },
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
      schemas: Object.fromEntries(
        Object.entries(components).map(([name, each]) => [name, jsonSchemaOf(each, 'output')]),
      ),
      securitySchemes: { key: { type: 'http', scheme: 'bearer' } },
    },
  };
}
