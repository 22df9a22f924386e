import { onTestFinished, vi } from 'vitest';
import {
  type Ace,
  type AceError,
  type AceEvents,
  type AceOptions,
  createAce,
  type Embedder,
  type Feedback,
  type ModelRequest,
  type Playbook,
  type Scope,
  type Store,
} from '../src/index.ts';
import { hashOf } from '../src/playbook/text.ts';
import { type ScriptedModel, scriptedModel } from '../src/testing/index.ts';

type Scripts = Parameters<typeof scriptedModel>[0];

/** The lessons in a Curator's prompt. */
export const lessonsIn = ({ prompt }: ModelRequest): string[] =>
  [...prompt.matchAll(/^\d+\. (".*")$/gm)].map((match) => JSON.parse(match[1] as string));

export const idsIn = ({ prompt }: ModelRequest): string[] =>
  [...prompt.matchAll(/\[([a-z]+-\d{5})\]/g)].map((match) => match[1] as string);

/** A Reflector whose lesson is the feedback's comment, and a Curator that adds each lesson and settles nothing. */
export const faithful = {
  reflector: ({ prompt }: ModelRequest) => ({
    key_insight: JSON.parse(/comment (".*?")(?:,|$)/m.exec(prompt)?.[1] ?? '""'),
  }),
  curator: (request: ModelRequest) => ({
    operations: lessonsIn(request).map((content, index) => ({ type: 'add', content, lessons: [index + 1] })),
  }),
} satisfies Scripts;

export interface Setup {
  ace: Ace;
  playbook: Playbook;
  model: ScriptedModel;
  errors: AceError[];
  rejected: AceEvents['rejected'][];
  calls(role: string): ModelRequest[];
}

/** An Ace that learns only on `flush`, and waits for a slow store, unless told otherwise. */
export function setUp(options: Partial<AceOptions> = {}, scripts: Scripts = {}): Setup {
  const model = scriptedModel({ ...faithful, ...scripts });
  const ace = createAce({ name: 'test', model, learning: 'external', deadlineMs: 30_000, ...options });
  const errors: AceError[] = [];
  const rejected: AceEvents['rejected'][] = [];
  ace.on('error', (error) => errors.push(error));
  ace.on('rejected', (event) => rejected.push(event));
  const calls = (role: string): ModelRequest[] => model.requests.filter((request) => request.role === role);
  return { ace, playbook: ace.playbook(), model, errors, rejected, calls };
}

export async function finishedRun(ace: Ace, input = 'A question', scope?: Scope): Promise<string> {
  const run = await ace.startRun({ input, scope });
  await run.end({ output: 'An answer' });
  return run.id;
}

export async function runWithFeedback(ace: Ace, feedback: Feedback, scope?: Scope): Promise<string> {
  const id = await finishedRun(ace, 'A question', scope);
  await ace.feedback(id, { ...feedback, scope });
  return id;
}

export async function teach(ace: Ace, comment: string, scope?: Scope): Promise<string> {
  const id = await runWithFeedback(ace, { score: 0, comment }, scope);
  await ace.flush();
  return id;
}

/** A finished run of one user, with a correction that has been learned from. */
export async function teachAs(ace: Ace, userId: string | undefined, comment: string, scope?: Scope): Promise<string> {
  const run = await ace.startRun({ input: 'A question', scope, userId });
  await run.end({ output: 'An answer' });
  await ace.feedback(run.id, { score: 0, comment, scope });
  await ace.flush();
  return run.id;
}

/** All that can be read from the store under the name that `setUp` gives, as text. */
export async function dumpOf(store: Store, embedder?: Embedder, name = 'test'): Promise<string> {
  const limit = Number.POSITIVE_INFINITY;
  const ids = Array.from({ length: 99 }, (_, index) => `general-${String(index).padStart(5, '0')}`);
  const parts: unknown[] = [await store.listRuns(name, { limit })];
  for (const kind of [
    'proposal',
    'own-lesson',
    'lesson-key',
    'own-news',
    'wordings',
    'early-feedback',
    'trace',
    'link',
    'callee',
    'forgotten',
    'tombstones',
    'day',
    'arms',
    'unit',
    'watch',
    'watch-group',
    'failure',
    'failure-index',
    'receipt',
    'first-failure',
  ])
    parts.push(await store.listDocuments(name, { kind, limit }));
  for (const scope of [[], ...(await store.listScopes(name))]) {
    const key = { name, scope };
    parts.push(await store.readPlaybook(key, 0), await store.readHistory(key, { after: 0 }));
    parts.push(await store.readVectors(key, embedder?.id ?? '', ids));
    for (const bulletId of ids) parts.push(await store.readVotes(key, { bulletId }));
  }
  return JSON.stringify(parts);
}

/** As if they had been learned. */
export async function addAll(playbook: Playbook, ...contents: string[]): Promise<string[]> {
  const { applied } = await playbook.apply(contents.map((content) => ({ type: 'add', content, byPerson: false })));
  return applied.map(({ id }) => id);
}

export async function vote(playbook: Playbook, id: string, vote: 'helpful' | 'harmful', times = 1): Promise<void> {
  await playbook.apply(Array.from({ length: times }, () => ({ type: 'vote', id, vote })));
}

export const contentsOf = async (playbook: Playbook): Promise<string[]> =>
  (await playbook.get()).bullets.map(({ content }) => content);

/** A rule that shares too few words with any other to be taken for its duplicate or its opposite. */
export function distinctRule(index: number): string {
  const word = [...index.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join('');
  return `Handle k${word} with m${word} then p${word}.`;
}

export const distinctRules = (count: number): string[] =>
  Array.from({ length: count }, (_, index) => distinctRule(index));

/** Texts that hold the same one of these words get the same vector. All others point away from everything. */
export function topicEmbedder(...topics: string[]): Embedder & { embedded: string[] } {
  const embedded: string[] = [];
  return {
    id: `topics:${topics.join()}`,
    embedded,
    async embed(texts) {
      embedded.push(...texts);
      return texts.map((text) => {
        const held = topics.map((topic) => Number(new RegExp(topic, 'i').test(text)));
        const noise = (at: number): number => (held.includes(1) ? 0 : hashOf(`${at} ${text}`) / 2 ** 31 - 1);
        return Float32Array.of(...held, ...Array.from({ length: 64 }, (_, at) => noise(at)));
      });
    },
  };
}

/** A store whose every call fails or hangs while `state.mode` says so. */
export function unreliable(store: Store): { store: Store; state: { mode: 'up' | 'down' | 'hanging'; calls: number } } {
  const state = { mode: 'up' as 'up' | 'down' | 'hanging', calls: 0 };
  const wrapped = Object.entries(store).map(([name, member]) => [
    name,
    typeof member !== 'function'
      ? member
      : async (...parameters: unknown[]) => {
          state.calls += 1;
          if (state.mode === 'down') throw new Error('connection refused');
          return state.mode === 'hanging' ? new Promise(() => undefined) : member(...parameters);
        },
  ]);
  return { store: Object.fromEntries(wrapped), state };
}

/** Timers and the clock move when the test says so, and short waits also pass by themselves. */
export function useClock(): void {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'], shouldAdvanceTime: true, advanceTimeDelta: 1 });
  onTestFinished(() => void vi.useRealTimers());
}

export const httpError = (status: number): Error =>
  Object.assign(new Error('Incorrect API key: sk-secret'), { status });
