import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { configNames } from '../config/load-config.ts';
import { CliError, fileError } from '../shared/errors.ts';
import type { Io } from '../shared/io.ts';
import { addExamples } from '../shared/options.ts';
import { printResult } from '../shared/print.ts';

interface InitOptions {
  config?: string | undefined;
  name: string;
  json?: boolean | undefined;
}

// It imports only a type, so that it also loads in a folder where the package is not installed.
const template = (name: string): string => `import type { Config } from '@ace/cli';

// Takes the options of createAce and of train. Flags beat it.
export default {
  name: ${JSON.stringify(name)},
  // A SQLite file, from this folder, or a postgres:// URL.
  store: 'ace.db',

  // Instead of --model. It needs: import { openaiModel } from '@ace/openai';
  // model: openaiModel({ model: 'gpt-5-mini' }),

  // The task, and the only answers allowed, for the built-in agent.
  // instructions: 'Name the team that should take this ticket.',
  // choices: ['billing', 'shipping', 'technical'],

  // Your own agent instead. Build its adapter on the \`ace\` given here, which holds the playbook on trial.
  // generate: ({ input }, { ace, signal }) => askMyAgent(input, { ace, signal }),

  // Your own metric: a boolean, a score from 0 to 1, or { score, comment }. example.columns has the whole row.
  // metric: ({ example, output }) => output.trim() === example.expected,
} satisfies Config;
`;

/** Within a package, Node takes a .ts file for an ES module only if the package says so. */
function newName(folder: string): string {
  const manifest = join(folder, 'package.json');
  if (existsSync(manifest))
    return /"type"\s*:\s*"module"/.test(readFileSync(manifest, 'utf8')) ? 'ace.config.ts' : 'ace.config.mts';
  return dirname(folder) === folder ? 'ace.config.ts' : newName(dirname(folder));
}

function init(io: Io, options: InitOptions): void {
  const path = options.config ?? configNames.find((name) => existsSync(resolve(io.cwd, name))) ?? newName(io.cwd);
  try {
    writeFileSync(resolve(io.cwd, path), template(options.name), { flag: 'wx' });
  } catch (error) {
    if (Object(error).code === 'EEXIST') throw new CliError(`${path} exists already, and was left as it is.`);
    throw fileError('write', path, error);
  }
  const next = `ace train ${options.config ? `--config ${path} ` : ''}--data examples.csv --model local`;
  printResult(io, options, { path }, () => `Wrote ${path}. Next: ${next}`);
}

export function addInitCommand(program: Command, io: Io): void {
  const command = program
    .command('init')
    .description('write a commented ace.config.ts')
    .option('--config <file>', 'write this file instead')
    .option('--name <name>', 'the name of the playbook', 'default')
    .option('--json', 'print the result as JSON');
  addExamples(command, 'ace init --name support').action((options: InitOptions) => init(io, options));
}
