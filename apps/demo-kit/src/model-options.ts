import { AceError } from '@ace/core';
import type { Command } from 'commander';

export interface ModelOptions {
  model?: string | undefined;
  baseUrl?: string | undefined;
}

export interface ModelChoice {
  provider: 'local' | 'openai' | 'anthropic';
  id: string;
  baseURL?: string | undefined;
  apiKey?: string | undefined;
}

const defaultModel = 'local:HuggingFaceTB/SmolLM2-360M-Instruct';
const keyVariables = { openai: 'OPENAI_API_KEY', anthropic: 'ANTHROPIC_API_KEY' };

/** Adds `--model` and `--base-url`. `openModels` takes the parsed options and checks them. */
export function addModelOptions<Program extends Command>(command: Program): Program {
  return command
    .option('--model <provider:id>', 'openai:ID, anthropic:ID or local:SOURCE', defaultModel)
    .option(
      '--base-url <url>',
      'an OpenAI-compatible server for --model openai:ID; its key, if any, goes in ACE_MODEL_API_KEY',
    );
}

export function chooseModel({ model = defaultModel, baseUrl }: ModelOptions): ModelChoice {
  const [, provider, id] = /^(\w+):(\S.*)$/.exec(model === 'local' ? defaultModel : model) ?? [];
  if (!id || (provider !== 'local' && provider !== 'openai' && provider !== 'anthropic')) {
    throw new AceError('invalid-input', `--model must be openai:ID, anthropic:ID or local:SOURCE, not "${model}".`);
  }
  if (baseUrl !== undefined && provider !== 'openai') {
    throw new AceError('invalid-input', '--base-url needs --model openai:ID, with the ID of a model on that server.');
  }
  if (baseUrl !== undefined && !(/^https?:\/\//i.test(baseUrl) && URL.canParse(baseUrl))) {
    throw new AceError('invalid-input', '--base-url must be a URL such as http://localhost:11434/v1.');
  }
  if (provider === 'local') return { provider, id };

  const apiKey = process.env[baseUrl === undefined ? keyVariables[provider] : 'ACE_MODEL_API_KEY'] || undefined;
  if (!apiKey && baseUrl === undefined) {
    const message = `Set ${keyVariables[provider]} to use ${model}, or leave out --model to use a local model.`;
    throw new AceError('invalid-input', message);
  }
  return { provider, id, baseURL: baseUrl, apiKey };
}
