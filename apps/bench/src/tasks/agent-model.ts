import type { ChosenModels } from '@ace/cli';
import type { Model } from '@ace/core';

export function agentModelOf({ model, generator = model }: ChosenModels): Model {
  if (!generator) throw new Error('Pass --model.');
  return generator;
}
