import { createAce, type ExportFile, memoryStore } from '@ace/core';
import { type Format, readPlaybook, writePlaybook } from '@ace/core/formats';
import { sqliteStore } from '@ace/sql/sqlite';
import { seededRandom } from '../random.ts';
import type { Case } from './case.ts';
import { openApp, underTraffic } from './traffic.ts';

const maxPlaybookTokens = 10_000_000;

/** Bullets of 14 words out of 8,000, in 20 sections. */
function fileOf(count: number): Promise<ExportFile> {
  const random = seededRandom('stalls');
  const pick = (letters: string): string => letters.charAt(Math.floor(random() * letters.length));
  const syllable = (): string => pick('bdkm') + pick('aeiou');
  const word = (): string => syllable() + syllable() + syllable();
  const bullets = Array.from({ length: count }, () => ({
    section: `topic ${syllable()}`,
    content: `Check ${Array.from({ length: 13 }, word).join(' ')}.`,
  }));
  const playbook = { formatVersion: 1, bullets };
  return createAce({ name: 'source', learning: 'off', playbook, maxPlaybookTokens }).playbook().export();
}

function importing(
  kind: 'memory' | 'SQLite',
  { format, isRepeat }: { format?: Format; isRepeat?: boolean } = {},
): Case {
  return {
    name: `import${format ? ` of ${format}` : ''}${isRepeat ? ' again, in a new process' : ''}, ${kind}`,
    async run({ short, file, watch }) {
      const count = short ? 1000 : 5000;
      const exported = await fileOf(count);
      const text = format ? writePlaybook(exported, format) : JSON.stringify(exported);
      // As `ace import` does, in a process that serves no requests.
      const given = format ? readPlaybook(text).file : text;
      const store = kind === 'memory' ? memoryStore({ maxRuns: 100_000 }) : sqliteStore(file);
      let ace = await openApp(store, { maxPlaybookTokens });
      if (isRepeat) {
        await ace.playbook().import(given);
        await ace.close();
        ace = createAce({ name: ace.name, store, learning: 'external' });
      }
      try {
        await watch(() => underTraffic(ace, store, () => ace.playbook().import(given)));
        const added = (await ace.playbook().get()).bullets.length - 1;
        if (added !== count) throw new Error(`The import added ${added} of ${count} lessons.`);
      } finally {
        await ace.close();
        await store.close();
      }
    },
  };
}

export const importCases: Case[] = [
  importing('memory'),
  importing('SQLite'),
  importing('SQLite', { isRepeat: true }),
  ...(['markdown', 'reference', 'ax', 'kayba', 'aegis'] as const).map((format) => importing('SQLite', { format })),
];
