import type { Chain } from '../playbook/chain.ts';
import { wordsOf } from '../playbook/text.ts';
import type { Example } from './types.ts';

const spaced = (text: string): string => ` ${wordsOf(text).join(' ')} `;

/** A bullet that holds a whole training input may be a memorised answer rather than a lesson. */
export function countCopies(start: Chain, winner: Chain, examples: readonly Example[]): number {
  const inputs = [...new Set(examples.map(({ input }) => spaced(input)))].filter((input) => input.trim() !== '');
  return winner
    .own()
    .filter(({ id, status, content }) => status === 'active' && start.local(id)?.content !== content)
    .map(({ content }) => spaced(content))
    .filter((content) => inputs.some((input) => content.includes(input))).length;
}
