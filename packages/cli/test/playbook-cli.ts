import { type CliResult, runCli, temporaryFolder } from './run-cli.ts';

interface Cli {
  cwd: string;
  ace(...args: string[]): Promise<CliResult>;
  json<Result = unknown>(...args: string[]): Promise<Result>;
}

/** The command, in a new folder with these files. */
export function cliIn(files: Record<string, string | Uint8Array> = {}): Cli {
  const cwd = temporaryFolder(files);
  const ace = (...args: string[]): Promise<CliResult> => runCli(args, { cwd });
  return { cwd, ace, json: async (...args) => JSON.parse((await ace(...args, '--json')).stdout) };
}

/** Markdown items that share no word, of some 400 tokens each. */
export function longList(count: number): string {
  const wordOf = (index: number): string => `rule${String.fromCharCode(97 + (index % 26), 97 + index / 26)}`;
  return Array.from({ length: count }, (_, index) => `- ${`${wordOf(index)} `.repeat(400)}\n`).join('');
}
