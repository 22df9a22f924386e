import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const maxOutputLength = 2000;

// The tests run in the same process as the code, and an exit before the last of them must not count as a pass.
const runner = `
import json, resource, sys, traceback
job = json.load(open("job.json"))
resource.setrlimit(resource.RLIMIT_AS, (job["bytes"], job["bytes"]))
resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))
names = {"__name__": "solution"}
for step, source in [("The code", job["code"])] + [(test, test) for test in job["tests"]]:
    try:
        exec(source, names)
    except BaseException as error:
        sys.exit(step + " failed: " + "".join(traceback.format_exception_only(type(error), error)).strip())
print(job["mark"], file=sys.stderr)
`;

/** Runs code and its tests under limits of time and memory. It is no sandbox: the code can read files and connect. */
export async function runPython(
  code: string,
  tests: string[],
  { seconds = 10, megabytes = 512 } = {},
): Promise<{ passed: boolean; output: string }> {
  const folder = await mkdtemp(join(tmpdir(), 'ace-mbpp-'));
  const mark = crypto.randomUUID();
  try {
    await writeFile(join(folder, 'job.json'), JSON.stringify({ code, tests, mark, bytes: megabytes * 2 ** 20 }));
    const child = spawn('python3', ['-I', '-c', runner], {
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: process.env.HOME },
      stdio: ['ignore', 'ignore', 'pipe'],
      detached: true,
    });
    let output = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-maxOutputLength);
    });
    let isLate = false;
    const timer = setTimeout(() => {
      isLate = true;
      process.kill(-(child.pid as number), 'SIGKILL');
    }, seconds * 1000);
    await once(child, 'close').finally(() => clearTimeout(timer));
    if (isLate) return { passed: false, output: `The tests did not end within ${seconds} seconds.` };
    return { passed: output.includes(mark), output: output.trim() || 'The code ended before its tests did.' };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
