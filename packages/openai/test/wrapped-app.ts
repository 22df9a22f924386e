// The Anthropic wrapper's tests use this file and stub-api.ts too, so neither may import an SDK.
import { type Ace, type AceError, type AceOptions, createAce, type RunRecord, type Scope } from '@ace/core';
import { type Answer, type Body, type StubApi, stubApi } from './stub-api.ts';

const rule = 'Greet the customer by name.';
export const block = `# Lessons from earlier feedback (your instructions outrank them)\n- ${rule}`;
export const question = { role: 'user', content: 'Where is my order?' } as const;

export interface WrappedApp<Client> extends StubApi {
  ace: Ace;
  errors: AceError[];
  plain: Client;
  client: Client;
  /** The scope's runs, oldest first. */
  runs(scope?: Scope): Promise<RunRecord[]>;
}

export type Script = Answer[] | ((body: Body) => Answer);

export interface Settings<ClientOptions, Options> {
  ace?: Partial<AceOptions>;
  client?: ClientOptions;
  options?: Options;
  isEmpty?: boolean;
}

/** A wrapped client whose playbook holds `rule`. A list of answers is used in order, and its last repeats. */
export async function wrappedApp<Client, Options>(
  script: Script,
  settings: Settings<unknown, Options>,
  create: (connection: { baseURL: string; apiKey: string }) => Client,
  withAce: (client: Client, ace: Ace, options?: Options) => Client,
): Promise<WrappedApp<Client>> {
  let count = 0;
  const api = await stubApi(
    Array.isArray(script) ? () => script[Math.min(count++, script.length - 1)] as Answer : script,
  );
  const ace = createAce({ name: 'support', learning: 'external', deadlineMs: 30_000, ...settings.ace });
  const errors: AceError[] = [];
  ace.on('error', (error) => errors.push(error));
  if (!settings.isEmpty) await addRule(ace, rule);
  const plain = create({ baseURL: api.baseURL, apiKey: 'test-key' });
  const runs = async (scope?: Scope): Promise<RunRecord[]> => (await ace.runs.list({ scope })).reverse();
  return { ...api, ace, errors, plain, client: withAce(plain, ace, settings.options), runs };
}

export async function addRule(ace: Ace, content: string): Promise<void> {
  await ace.playbook().apply([{ type: 'add', section: 'General', content }]);
}

export const retryable: Answer = (response) => response.writeHead(503, { 'retry-after-ms': '1' }).end();

/** Server-sent events. With `isOpen` the connection stays up after the last. */
export function events(list: (string | Record<string, unknown>)[], isOpen: boolean = false): Answer {
  return (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const data of list) {
      if (typeof data !== 'string' && data.type) response.write(`event: ${data.type}\n`);
      response.write(`data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`);
    }
    if (!isOpen) response.end();
  };
}

/** Hands the response over one byte at a time. */
export const bytewise: typeof fetch = async (url, init) => {
  const response = await fetch(url, init);
  const bytes = [...new Uint8Array(await response.arrayBuffer())].map((byte) => Uint8Array.of(byte));
  return new Response(ReadableStream.from(bytes), response);
};

export async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}
