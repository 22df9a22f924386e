import type { Session } from '../session/open-session.ts';
import { describeStore } from '../session/open-store.ts';
import { counted } from '../shared/figures.ts';
import { modelRoles } from '../shared/model-options.ts';
import { oneLine } from '../shared/print.ts';
import type { Rows } from './load-rows.ts';
import type { TaskOptions } from './task-options.ts';

export type Settings = Record<string, string | false | undefined>;

export function describeRows({ rows, source, columns }: Rows): string {
  const from = `${counted(rows.length, 'row')} from ${source}`;
  return columns ? `${from} (input: ${columns.input.join(' + ')}; expected: ${columns.expected ?? 'none'})` : from;
}

export function describeStoreOf({ storeLocation }: Session): string {
  return storeLocation === undefined ? "the config's" : describeStore(storeLocation);
}

export function describeModels(options: TaskOptions, { aceOptions, config, scope }: Session): Settings {
  const { prompts = 'full', select, placement = 'system', concurrency = 4, embedder } = aceOptions;
  const limits = [
    select?.maxBullets && counted(select.maxBullets, 'lesson'),
    select?.maxTokens && counted(select.maxTokens, 'token'),
  ];
  const budget = [
    options.maxModelCalls && counted(options.maxModelCalls, 'call'),
    options.maxModelTokens && counted(options.maxModelTokens, 'token'),
  ];
  const server = URL.parse(options.baseUrl ?? '');
  return {
    scope: scope.length > 0 && scope.join('/'),
    config: config.file?.path,
    agent: config.task.generate ? "the config's" : 'built in',
    ...Object.fromEntries(modelRoles.map((role) => [role, aceOptions[role] && (options[role] ?? "the config's")])),
    server: server ? server.origin + server.pathname : undefined,
    embedder: embedder?.id ?? 'none',
    prompts: typeof prompts === 'string' ? prompts : `${prompts.base ?? 'full'}, with the config's changes`,
    select: limits.filter(Boolean).join(', ') || 'all lessons',
    placement,
    concurrency: String(concurrency),
    'requests per minute': options.requestsPerMinute?.toString(),
    budget: budget.filter(Boolean).join(', '),
  };
}

export function inForce(settings: Settings): Record<string, string> {
  return Object.fromEntries(Object.entries(settings).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

export function settingsToText(settings: Record<string, string>): string {
  const width = Math.max(...Object.keys(settings).map((name) => name.length));
  const lines = Object.entries(settings).map(([name, value]) => `  ${name.padEnd(width)}  ${oneLine(value, 160)}`);
  return lines.join('\n');
}
