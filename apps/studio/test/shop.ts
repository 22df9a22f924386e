import { type Ace, type AceOptions, createAce, type ModelRequest } from '@ace/core';
import { scriptedModel } from '@ace/core/testing';
import { faithful } from '../../../packages/core/test/setup.ts';
import { trial } from '../../../packages/core/test/shop.ts';

export { ask, writing } from '../../../packages/core/test/shop.ts';

type Scripts = Record<string, (request: ModelRequest) => string | Record<string, unknown> | Promise<string>>;

/** An agent whose answers follow its lessons, so that trials have something to find. */
export function shop(scripts: Scripts = {}, options: Partial<AceOptions> = {}): Ace {
  const model = scriptedModel({ ...faithful, trial, judge: { verdict: 'wrong' }, ...scripts });
  return createAce({
    name: 'support',
    model,
    learning: 'external',
    successSampleRate: 0,
    deadlineMs: 30_000,
    ...options,
  });
}

export { trial };
