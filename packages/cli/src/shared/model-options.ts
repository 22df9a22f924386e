import type { AceOptions } from '@ace/core';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { addOptions, numberFrom, wholeNumber } from './options.ts';

export const modelRoles = ['model', 'generator', 'reflector', 'curator', 'judge'] as const;
export type ModelRole = (typeof modelRoles)[number];

export interface ModelOptions extends Partial<Record<ModelRole, string | undefined>> {
  baseUrl?: string | undefined;
  embedder?: string | undefined;
  prompts?: 'full' | 'compact' | undefined;
  select?: number | 'all' | undefined;
  placement?: 'system' | 'user' | undefined;
  concurrency?: number | undefined;
  /** A flag of `train` and `eval` alone. */
  maxAnswerTokens?: number | undefined;
  requestsPerMinute?: number | undefined;
}

const defaultLocalModel = 'HuggingFaceTB/SmolLM2-360M-Instruct';

/** With a `local` model these replace createAce's defaults. The config and the flags beat them. */
export const smallModelDefaults = {
  embedder: 'local',
  prompts: 'compact',
  select: { maxBullets: 1 },
  placement: 'user',
  concurrency: 1,
} as const satisfies Omit<Partial<AceOptions>, 'embedder'> & { embedder: string };

function model(value: string): string {
  if (value === 'local') return `local:${defaultLocalModel}`;
  if (/^(openai|anthropic|local):./.test(value)) return value;
  throw new InvalidArgumentError('Write it as openai:ID, anthropic:ID, local:SOURCE or local.');
}

function embedder(value: string): string {
  if (/^(none$|local$|(openai|local):.)/.test(value)) return value;
  throw new InvalidArgumentError('Write it as openai:ID, local:SOURCE, local or none.');
}

function select(value: string): number | 'all' {
  if (value === 'all') return value;
  if (/^[1-9]\d{0,8}$/.test(value)) return Number(value);
  throw new InvalidArgumentError('It must be a number of lessons, or all.');
}

function embedderOption(): Option {
  return new Option('--embedder <provider:id>', 'compares lessons by meaning: openai:ID, local[:SOURCE] or none')
    .env('ACE_EMBEDDER')
    .argParser(embedder);
}

export function addModelOptions(command: Command, without: readonly string[] = []): Command {
  const options = [
    new Option('--model <provider:id>', 'openai:ID, anthropic:ID or local[:SOURCE]').env('ACE_MODEL').argParser(model),
    new Option('--base-url <url>', 'a compatible server, such as http://localhost:11434/v1').env('ACE_BASE_URL'),
    ...modelRoles
      .slice(1)
      .map((role) => new Option(`--${role} <provider:id>`, `another model for the ${role}`).argParser(model)),
    embedderOption(),
    new Option('--prompts <set>', 'compact suits small models').choices(['full', 'compact']),
    new Option('--select <lessons>', 'send only this many relevant lessons, or all').argParser(select),
    new Option('--placement <where>', 'where the playbook goes in the prompt').choices(['system', 'user']),
    new Option('--concurrency <calls>', 'model calls in flight').argParser(wholeNumber(1)),
    new Option('--requests-per-minute <calls>', 'spaces out model calls').argParser(numberFrom(1)),
  ];
  return addOptions(command, 'Model options:', options, without);
}
