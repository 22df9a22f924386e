import type { Progress } from '@ace/core';
import type { Output } from '../shared/io.ts';
import { counted } from '../shared/print.ts';

export interface ProgressLine {
  /** Writes above the line. */
  output: Output;
  update(progress: Progress): void;
  clear(): void;
}

const logIntervalMs = 30_000;
const eraseLine = '\r\x1b[K';

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  if (seconds < 90) return `${seconds} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Redraws one line on a terminal. Elsewhere it writes one as each phase ends, and every 30 seconds. */
export function progressLine(stream: Output, now: () => number = Date.now): ProgressLine {
  const paid = { milliseconds: 0, rows: 0 };
  const doneIn: Partial<Record<Progress['phase'], number>> = {};
  let last: { at: number; replayedCalls: number } | undefined;
  let loggedAt = now();
  let isDrawn = false;

  function clear(): void {
    if (isDrawn) stream.write(eraseLine);
    isDrawn = false;
  }

  function update({ phase, done, total, rowsLeft, usage, replayedCalls }: Progress): void {
    const at = now();
    const earlier = doneIn[phase] ?? 0;
    // Replayed rows take no time, and would make the rest look quick.
    if (last?.replayedCalls === replayedCalls) {
      paid.milliseconds += at - last.at;
      paid.rows += done >= earlier ? done - earlier : done;
    }
    last = { at, replayedCalls };
    doneIn[phase] = done === total ? 0 : done;

    const roles = Object.values(usage);
    const calls = roles.reduce((sum, role) => sum + role.calls, 0);
    const tokens = roles.reduce((sum, role) => sum + role.inputTokens + role.outputTokens, 0);
    const parts = [`${phase} ${done}/${total}`, counted(calls, 'call'), counted(tokens, 'token')];
    if (rowsLeft > 0 && paid.rows > 0) parts.push(`about ${duration((rowsLeft * paid.milliseconds) / paid.rows)} left`);
    const line = parts.join(', ');

    if (stream.isTTY) {
      // A line that wraps cannot be redrawn.
      stream.write(eraseLine + line.slice(0, (stream.columns || 80) - 1));
      isDrawn = true;
    } else if (done === total || at - loggedAt >= logIntervalMs) {
      stream.write(`${line}\n`);
      loggedAt = at;
    }
  }

  const write = (text: string): void => {
    clear();
    stream.write(text);
  };
  return { output: { write }, update, clear };
}
