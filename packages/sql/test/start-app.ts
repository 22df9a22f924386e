import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';

interface App {
  /** The next value that it prints. */
  read<Value>(): Promise<Value>;
  resume(): void;
  kill(): void;
  /** Checks how it ends: by an exit code or a signal, and with nothing on its error output. */
  ended(status?: number | NodeJS.Signals): Promise<void>;
}

const script = fileURLToPath(new URL('./app.ts', import.meta.url));
// Node 22 needs the flag, and warns about both it and SQLite.
const flags = ['--conditions=ace-source', '--experimental-strip-types', '--disable-warning=ExperimentalWarning'];

export function startApp(task: string, file: string, label = ''): App {
  const child = spawn(process.execPath, [...flags, script, task, file, label]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const errors = text(child.stderr);
  const exit = once(child, 'exit');
  return {
    async read() {
      const line = await lines.next();
      if (line.done) throw new Error(`The app ended without printing. ${await errors}`);
      return JSON.parse(line.value);
    },
    resume: () => void child.stdin.end(),
    kill: () => void child.kill('SIGKILL'),
    async ended(status = 0) {
      const [code, signal] = await exit;
      expect({ status: code ?? signal, errors: await errors }).toEqual({ status, errors: '' });
    },
  };
}

/** Runs a task to its end, and gives what it printed. */
export async function runApp<Value>(task: string, file: string, label = ''): Promise<Value> {
  const app = startApp(task, file, label);
  const value = await app.read<Value>();
  await app.ended();
  return value;
}

/** Starts a process for each label, and lets them all go once all have paused. */
export async function raceApps(task: string, file: string, labels: string[]): Promise<App[]> {
  const apps = labels.map((label) => startApp(task, file, label));
  await Promise.all(apps.map((app) => app.read()));
  for (const app of apps) app.resume();
  await Promise.all(apps.map((app) => app.ended()));
  return apps;
}
