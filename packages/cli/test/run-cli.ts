import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { run } from '../src/program.ts';

/** Arguments that make `node` run the command from its sources, as a process of its own. */
export const nodeArguments = ['--conditions=ace-source', fileURLToPath(new URL('../bin/ace.js', import.meta.url))];

interface RunOptions {
  cwd: string;
  env?: Record<string, string>;
  stdin?: string;
  /** Stands for Ctrl-C. */
  signal?: AbortSignal;
  isTTY?: boolean;
  /** Sees both streams as they are written. */
  onOutput?: (text: string) => void;
}

export interface CliResult {
  code: number;
  stdout: string;
  stderr: string;
}

/** A folder with these files, which is removed after the test. */
export function temporaryFolder(files: Record<string, string | Uint8Array> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ace-cli-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Runs `ace` in this process. */
export async function runCli(args: readonly string[], options: RunOptions): Promise<CliResult> {
  const written = { stdout: '', stderr: '' };
  const output = (name: keyof typeof written) => ({
    isTTY: options.isTTY,
    columns: 100,
    write(text: string): void {
      written[name] += text;
      options.onOutput?.(text);
    },
  });
  for (const [name, value] of Object.entries(options.env ?? {})) vi.stubEnv(name, value);
  try {
    const code = await run(args, {
      stdout: output('stdout'),
      stderr: output('stderr'),
      stdin: Readable.from([Buffer.from(options.stdin ?? '')]),
      cwd: options.cwd,
      interrupted: () => options.signal ?? new AbortController().signal,
    });
    return { code, ...written };
  } finally {
    if (options.env) vi.unstubAllEnvs();
  }
}
