import { type Ace, type AceError, type AceOptions, createAce, type ModelRequest } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { expect, onTestFinished } from 'vitest';
import { openApiDocument } from '../src/api/open-api.ts';
import { routes } from '../src/api/routes.ts';
import {
  type ApiInput,
  type ApiKey,
  type ApiOutput,
  createHandler,
  type Handler,
  type RouteName,
} from '../src/index.ts';

const keyOf = (name: string, access: Omit<ApiKey, 'key'>): ApiKey => ({ key: name.padEnd(32, '.'), ...access });

export const keys = {
  read: keyOf('read', { role: 'read', scope: ['acme'] }),
  write: keyOf('write', { role: 'write', scope: ['acme'] }),
  admin: keyOf('admin', { role: 'admin', scope: ['acme'] }),
  ann: keyOf('ann', { role: 'write', scope: ['acme'], userId: 'ann' }),
  rival: keyOf('rival', { role: 'admin', scope: ['globex'] }),
  below: keyOf('below', { role: 'admin', scope: ['acme', 'billing'] }),
  root: keyOf('root', { role: 'admin', scope: [] }),
};

interface Target {
  as?: keyof typeof keys | null;
  id?: string | undefined;
  scope?: string;
  headers?: Record<string, string>;
}

export function requestFor(name: RouteName, input: object = {}, target: Target = {}): Request {
  const { as = 'admin', id = 'some-id', scope } = target;
  const { method, path } = routes[name];
  const url = new URL(path.replace(':id', encodeURIComponent(id)), 'http://localhost');
  for (const [field, value] of Object.entries({ ...(method === 'GET' && input), scope })) {
    if (value !== undefined) url.searchParams.set(field, String(value));
  }
  const headers = {
    'content-type': 'application/json',
    ...(as && { authorization: `Bearer ${keys[as].key}` }),
    ...target.headers,
  };
  return new Request(url, { method, headers, body: method === 'POST' ? JSON.stringify(input) : null });
}

const ajv = new Ajv2020({ strict: false }).addSchema(openApiDocument(''), 'api');

/** Against the published document, and by a validator other than the one that made it. */
function expectDocumented(name: RouteName, status: number, body: unknown): void {
  const { method, path } = routes[name];
  const operation = `${encodeURIComponent(path.replace(':id', '{id}').replaceAll('/', '~1'))}/${method.toLowerCase()}`;
  const response = `api#/paths/${operation}/responses/${status === 200 ? 200 : 'default'}`;
  expect(ajv.validate(`${response}/content/application~1json/schema`, body), ajv.errorsText()).toBe(true);
}

/** A Reflector whose lesson is the feedback's comment, and a Curator that adds each lesson. */
const faithful = {
  reflector: ({ prompt }: ModelRequest) => ({
    key_insight: JSON.parse(/comment (".*?")(?:,|$)/m.exec(prompt)?.[1] ?? '""'),
    bullet_tags: [...prompt.matchAll(/\[([a-z]+-\d{5})\]/g)].map(([, id]) => ({ id, tag: 'harmful' })),
  }),
  curator: ({ prompt }: ModelRequest) => ({
    operations: [...prompt.matchAll(/^(\d+)\. (".*")$/gm)].map(([, number, content = '']) => ({
      type: 'add',
      content: JSON.parse(content),
      lessons: [Number(number)],
    })),
  }),
};

export interface Api {
  ace: Ace;
  handler: Handler;
  errors: AceError[];
  call<Name extends RouteName>(name: Name, input?: ApiInput<Name>, target?: Target): Promise<ApiOutput<Name>>;
  /** Gives the status and the code, as in `403 forbidden`. */
  refusal(name: RouteName, input?: object, target?: Target): Promise<string>;
  /** One failed run with this comment, learned from. */
  teach(comment: string, target?: Target, userId?: string): Promise<string>;
}

export function setUp(options: Partial<AceOptions> = {}): Api {
  const ace = createAce({
    name: 'support',
    model: scriptedModel(faithful),
    learning: 'external',
    deadlineMs: 30_000,
    ...options,
  });
  onTestFinished(() => ace.close());
  const errors: AceError[] = [];
  ace.on('error', (error) => errors.push(error));
  const handler = createHandler({ ace, keys: Object.values(keys) });

  async function send(name: RouteName, input?: object, target?: Target): Promise<[number, unknown]> {
    const response = await handler(requestFor(name, input, target));
    const body = await response.json();
    expectDocumented(name, response.status, body);
    return [response.status, body];
  }

  const call: Api['call'] = async (name, input, target) => {
    const [status, body] = await send(name, input, target);
    expect(status, JSON.stringify([body, errors.map(String)])).toBe(200);
    return body as never;
  };

  return {
    ace,
    handler,
    errors,
    call,
    async refusal(name, input, target) {
      const [status, body] = await send(name, input, target);
      return `${status} ${Object(body).error?.code}`;
    },
    async teach(comment, target = { as: 'write' }, userId = undefined) {
      const { id } = await call('startRun', { input: 'Where is my refund?', userId }, target);
      await call('endRun', { output: 'No idea.' }, { ...target, id });
      await call('giveFeedback', { score: 0, comment }, { ...target, id });
      await ace.flush();
      return id;
    },
  };
}
