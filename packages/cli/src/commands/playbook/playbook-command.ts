import type { Playbook } from '@ace/core';
import { type Command, Option } from 'commander';
import type { Io } from '../../shared/io.ts';
import { addCommonOptions, addExamples, type CommonOptions, wholeNumber } from '../../shared/options.ts';
import { note } from '../../shared/print.ts';
import { withAce } from '../../shared/with-ace.ts';

export interface LimitOptions extends CommonOptions {
  maxPlaybookTokens?: number | undefined;
}

export function playbookCommand(program: Command, name: string, description: string, ...examples: string[]): Command {
  const command = program.command(name).description(description).helpGroup('Playbook commands:');
  return addExamples(addCommonOptions(command), ...examples);
}

export function limitOption(description: string): Option {
  return new Option('--max-playbook-tokens <n>', description).argParser(wholeNumber(1));
}

/**
 * Opens the playbook for a change. Every write prunes to the limit, and the app's limit is not in the store, so
 * unless a flag or the config states it there is none: the default could retire most of a large playbook.
 */
export function withPlaybookToChange<Result>(
  io: Io,
  options: LimitOptions,
  needs: { create?: boolean },
  work: (playbook: Playbook) => Promise<Result>,
): Promise<Result> {
  return withAce(io, options, needs, async ({ aceOptions, scope }) => {
    const { createAce } = await import('@ace/core');
    const maxPlaybookTokens = options.maxPlaybookTokens ?? aceOptions.maxPlaybookTokens ?? Number.MAX_SAFE_INTEGER;
    const ace = createAce({ ...aceOptions, maxPlaybookTokens });
    ace.on('error', (error) => note(io, `warning: ${error.message}`));
    try {
      return await work(ace.playbook(scope));
    } finally {
      await ace.close();
    }
  });
}
