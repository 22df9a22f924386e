// An app for the process tests: `app.ts <task> <file> [label]`. It prints JSON lines and never closes anything.
import { text } from 'node:stream/consumers';
import { AceError, createAce } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { sqliteStore } from '../src/sqlite/index.ts';

const [task = '', file = '', label = ''] = process.argv.slice(2);
const print = (value: unknown): void => console.log(JSON.stringify(value));

/** Goes on when the test ends this process's input. */
async function pause(): Promise<void> {
  print('paused');
  await text(process.stdin);
}

async function firstBulletId(): Promise<string> {
  return (await ace.playbook().get()).bullets[0]?.id ?? 'none';
}

const lesson = 'Refunds over $500 need a manager.';
let beforeCurating: Promise<void> | undefined;
const ace = createAce({
  name: 'support',
  store: sqliteStore(file),
  // Long enough that only `flush` learns.
  settleMs: 600_000,
  model: scriptedModel({
    reflector: async () => ({ key_insight: lesson, bullet_tags: [{ id: await firstBulletId(), tag: 'helpful' }] }),
    async curator() {
      if (label === 'stalling') beforeCurating ??= pause();
      await beforeCurating;
      return { operations: [{ type: 'add', content: lesson }] };
    },
  }),
});

async function giveFeedback(count: number): Promise<string[]> {
  const ids: string[] = [];
  while (ids.length < count) {
    const run = await ace.startRun({ input: 'Refund my $900 order.' });
    await run.end({ output: 'Refunded.' });
    await ace.feedback(run.id, { score: 0, comment: 'That needed a manager.' });
    ids.push(run.id);
  }
  return ids;
}

async function flush(): Promise<void> {
  const { learned, errors } = await ace.flush();
  print({ learned, errors: errors.map(String) });
}

const tasks: Record<string, () => Promise<void>> = {
  async 'add-and-vote'() {
    const id = await firstBulletId();
    await pause();
    for (let index = 0; index < 25; index++) {
      await ace.playbook().apply([{ type: 'add', content: `Route ${label}${index} goes to desk ${label}${index}.` }]);
      await ace.playbook().apply([{ type: 'vote', id, vote: 'helpful', voter: `${label}-${index}` }]);
    }
  },
  async add() {
    await pause();
    await ace.playbook().apply([{ type: 'add', content: `Route ${label} goes to desk ${label}.` }]);
  },
  async feedback() {
    print(await giveFeedback(Number(label)));
  },
  async 'feedback-then-crash'() {
    print(await giveFeedback(1));
    process.kill(process.pid, 'SIGKILL');
  },
  flush,
  async 'flush-together'() {
    await pause();
    await flush();
  },
  /** As if started after another process's claim on its runs had run out. */
  async 'flush-later'() {
    const now = Date.now;
    Date.now = () => now() + 3_600_000;
    await flush();
  },
  async render() {
    print((await ace.startRun({ input: 'Refund my $700 order.' })).playbookText);
  },
  async 'open-unprivileged'() {
    // Permissions do not bind root.
    if (process.getuid?.() === 0) process.setuid?.('nobody');
    await ace
      .playbook()
      .get()
      .catch((error: unknown) => print(AceError.is(error) && { code: error.code, message: error.message }));
  },
};

await tasks[task]?.();
