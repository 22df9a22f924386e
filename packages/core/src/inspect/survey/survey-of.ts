import type { Ace } from '../../ace.ts';
import { inspect } from '../../internals.ts';
import type { Survey } from './types.ts';

/** It loads on first use, so that an app that only serves requests starts without it. */
export function surveyOf(ace: Ace): Promise<Survey> {
  return inspect(ace).survey();
}
