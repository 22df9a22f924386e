import { expect, it } from 'vitest';
import { blocksOf } from './markdown-tree.ts';

it('refuses an item that runs on for over 1,000 lines, but not a list or code of that length', () => {
  expect(() => blocksOf(`# Rules\n- a${'\n a'.repeat(1000)}`)).toThrow('The item on line 2 of the file runs on');
  expect(blocksOf('- a\n'.repeat(1100))).toHaveLength(1);
  expect(blocksOf(`\`\`\`\n${'a\n'.repeat(1100)}\`\`\``)).toHaveLength(1);
});
