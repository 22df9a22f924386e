import { normalized, wordsOf } from '../playbook/text.ts';
import type { Bullet } from '../playbook/types.ts';
import type { Example } from './types.ts';

const spaced = (text: string): string => ` ${wordsOf(text).join(' ')} `;

/** A bullet that holds a whole training input may be a memorised answer rather than a lesson. */
export function countCopies(bullets: Pick<Bullet, 'content'>[], examples: readonly Example[]): number {
  const inputs = [...new Set(examples.map(({ input }) => spaced(input)))].filter((input) => input.trim() !== '');
  const contents = bullets.map(({ content }) => spaced(content));
  return contents.filter((content) => inputs.some((input) => content.includes(input))).length;
}

export const plain = ({ input }: Example): string => normalized(input).toLowerCase().replace(/\s+/g, ' ').trim();

/** The indexes of the rows that are among `examples` too, and on which a gain may only be memory. */
export function overlapOf(examples: readonly Example[], rows: readonly Example[] = []): number[] {
  const seen = new Set(examples.map(plain));
  return rows.flatMap((row, index) => (seen.has(plain(row)) ? index : []));
}
