export interface LoadProgress {
  /** `wait` means that another process is fetching the same model. */
  phase: 'download' | 'convert' | 'wait';
  /** The file or model being worked on. */
  name: string;
  doneBytes: number;
  /** Unknown while waiting, and until the end of a download whose size the server did not state. */
  totalBytes: number | undefined;
}

export type ProgressListener = (progress: LoadProgress) => void;

interface Output {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

const verbs = { download: 'Downloading', convert: 'Converting', wait: 'Waiting for another process to fetch' };
const megabytes = (bytes: number): number => Math.round(bytes / 1e6);

/** Redraws one line on a terminal. Elsewhere it writes a line per quarter, so that logs stay short. */
export function printProgress(output: Output = process.stderr): ProgressListener {
  let lastStep = '';
  return ({ phase, name, doneBytes, totalBytes }) => {
    const title = `${verbs[phase]} ${name}`;
    const percent = totalBytes ? Math.floor((100 * doneBytes) / totalBytes) : undefined;
    const step = `${title} ${Math.floor((percent ?? megabytes(doneBytes) / 10) / (output.isTTY ? 1 : 25))}`;
    if (step === lastStep) return;
    lastStep = step;

    const amount = totalBytes ? `${percent}% of ${megabytes(totalBytes)} MB` : `${megabytes(doneBytes)} MB`;
    const suffix = phase === 'wait' ? '' : `: ${amount}`;
    if (!output.isTTY) {
      output.write(`${title}${suffix}\n`);
      return;
    }
    // A line that wraps cannot be redrawn.
    const line = title.slice(0, (output.columns || 80) - suffix.length - 1) + suffix;
    output.write(`\r\x1b[K${line}${phase === 'wait' || percent === 100 ? '\n' : ''}`);
  };
}
