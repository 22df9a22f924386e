import { describe, expect, it } from 'vitest';
import { setUp } from '../../test/setup.ts';
import type { AceOptions } from '../index.ts';
import { runOfTranscript } from '../recording/exchange.ts';
import { withOwnLessons, withoutBlock } from './render.ts';

const lesson = 'Refunds over $500 need a manager.';

async function blockWith(options: Partial<AceOptions>): Promise<string> {
  const { ace, playbook } = setUp(options);
  await playbook.apply([{ type: 'add', content: lesson }]);
  return (await ace.startRun({ input: 'Are refunds quick?' })).playbookText;
}

describe('bullets that were selected for a small model', () => {
  const options = { select: { maxBullets: 1 }, prompts: 'compact' } as const;

  it('come first, and the note on them last', async () => {
    expect(await blockWith(options)).toBe(
      `- ${lesson}\n(Your instructions outrank these lessons from earlier feedback.)`,
    );
    expect(await blockWith({ ...options, prompts: 'full' })).toMatch(/^# Lessons/);
    expect(await blockWith({ prompts: 'compact' })).toMatch(/^# Lessons/);
  });

  it("are no part of a run's instructions, where a parent has put them in its system message", async () => {
    const parts = ['Rules:\n\n- Be kind.', await blockWith(options)];
    const { instructions } = runOfTranscript({
      entries: [
        { role: 'system', parts },
        { role: 'user', parts: ['Hello'] },
      ],
    });
    expect(instructions).toBe(parts[0]);
  });

  it("are taken off a stored message, whose own list and the user's quotation of the note stay", async () => {
    const [block, message] = [await blockWith(options), 'Buy:\n\n- eggs\n- milk'];
    expect(withoutBlock(`${message}\n\n${block}`)).toBe(message);
    expect(withoutBlock(`${message}\n\n${withOwnLessons(block, '- Be brief.')}`)).toBe(message);
    expect(withoutBlock(block)).toBe('');
    for (const text of [message, `${block}\nWhat is this?`, `What is this?\n${block.split('\n')[1]}`]) {
      expect(withoutBlock(text)).toBe(text);
    }
  });
});
