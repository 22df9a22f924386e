import { expect } from 'vitest';
import { type App, startApp } from '../app.ts';
import type { Behaviour } from '../behaviour.ts';
import type { Chunk } from '../driver.ts';
import { engine } from '../engine.ts';
import { lookUp, rule } from '../fixtures.ts';

const text = ['Your parcel ', '📦 is in ', 'Zürich.'];

async function chunksOf(app: App): Promise<Chunk[]> {
  const chunks: Chunk[] = [];
  await app.send({ onChunk: (chunk) => chunks.push(chunk) });
  return chunks;
}

export const streaming: Behaviour[] = [
  {
    name: 'a stream has the same chunks as without ACE',
    mode: 'stream',
    async check(subject) {
      const { ace, write, onlyRun } = engine();
      await write(rule);
      const script = [lookUp(1), { text }];
      const chunks = await chunksOf(await startApp(subject, ace, script));

      expect(chunks, 'the chunks').toEqual(await chunksOf(await startApp(subject, undefined, script)));
      expect(chunks.map((chunk) => chunk.text ?? '').join('')).toContain(text.join(''));
      expect((await onlyRun()).output).toBe(text.join(''));
    },
  },
  {
    name: 'the first chunk reaches the reader while the server holds the rest',
    mode: 'stream',
    async check(subject) {
      const { ace, write } = engine();
      await write(rule);
      const firstRead = Promise.withResolvers<string>();
      subject.patience.addEventListener('abort', () => firstRead.resolve('nothing'));
      const app = await startApp(subject, ace, [{ text, heldUntil: firstRead.promise }]);
      const reply = await app.send({ onChunk: (chunk) => chunk.text && firstRead.resolve(chunk.text) });

      expect(await firstRead.promise, 'what was read before the rest was sent').toBe(text[0]);
      expect(reply.text).toBe(text.join(''));
    },
  },
];
