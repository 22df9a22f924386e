import type { Usage } from '../../model.ts';
import type { Scope } from '../../playbook/types.ts';
import { Prefixes } from '../../roles/prefixes.ts';
import type { Opening } from '../../runs/opening.ts';
import type { BlockUse } from '../../stats/block-bill.ts';
import { type Served, sentOf } from '../open-run.ts';

export interface CostParts {
  /** Under `select`, the block differs from run to run. */
  isSelecting?: boolean;
  bill?(use: BlockUse): void;
}

/** What a request holds ahead of a block in its system text. */
type Ahead = Pick<Opening, 'tools' | 'instructions'>;

/** Slow where there are many tools, so it is made only for a request that may be cached. */
const textOf = ({ tools = [], instructions = '' }: Ahead): string => `${JSON.stringify(tools)}${instructions}`;

/** What a block adds to the cost of the app's own calls, and where a cache mark would lower that. */
export class BlockCost {
  readonly #parts: CostParts;
  readonly #prefixes = new Prefixes();

  constructor(parts: CostParts) {
    this.#parts = parts;
  }

  billFor(scope: Scope, served: Served, ahead: Ahead): (usage: Usage | undefined) => void {
    const { text, placement } = sentOf(served);
    const textBefore = placement === 'system' ? () => textOf(ahead) : undefined;
    return (usage) => this.#parts.bill?.({ scope, text, usage, textBefore });
  }

  /** It counts as a use of the prefix. A block that follows the user's message, or was chosen for it, ends one that no other run has. */
  isWorthCaching({ block }: Served, ahead: Ahead, isNewRun: boolean): boolean {
    if (block.text === '' || block.placement === 'user' || this.#parts.isSelecting) return false;
    return this.#prefixes.isWorthCaching(block.id + textOf(ahead), isNewRun);
  }
}
