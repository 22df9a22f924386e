import { Console } from 'node:console';
import { run } from './program.ts';
import { exitCodes } from './shared/errors.ts';

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // The reader has seen enough, as in `ace show | head`. The work goes on, so that nothing is left half done.
    if (error.code === 'EPIPE') return;
    if (stream === process.stdout) process.stderr.write(`error: The output could not be written (${error.code}).\n`);
    process.exit(exitCodes.failed);
  });
}

// What a config or an agent logs must not mix with the result.
globalThis.console = new Console(process.stderr);

let interruption: AbortController | undefined;

function interrupted(): AbortSignal {
  if (!interruption) {
    interruption = new AbortController();
    for (const name of ['SIGINT', 'SIGTERM']) process.once(name, () => interruption?.abort());
  }
  return interruption.signal;
}

const { stdout, stderr } = process;
const code = await run(process.argv.slice(2), {
  stdout,
  stderr,
  get stdin() {
    return process.stdin;
  },
  cwd: process.cwd(),
  interrupted,
});

// A config may leave connections or timers open.
await Promise.all([stdout, stderr].map((stream) => new Promise((done) => stream.write('', done))));
process.exit(code);
