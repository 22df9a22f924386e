import type { TaskProgress } from '@ace/core';
import { counted, duration } from '../shared/figures.ts';
import type { Output } from '../shared/io.ts';

export interface ProgressLine {
  /** Writes above the line. */
  output: Output;
  update(progress: TaskProgress): void;
  clear(): void;
}

const logIntervalMs = 30_000;
const eraseLine = '\r\x1b[K';

/** Redraws one line on a terminal. Elsewhere it writes one as each phase ends, and every 30 seconds. */
export function progressLine(stream: Output, now: () => number = Date.now): ProgressLine {
  const paid = { milliseconds: 0, rows: 0 };
  const doneIn: Partial<Record<TaskProgress['phase'], number>> = {};
  let last: { at: number; replayedCalls: number } | undefined;
  let loggedAt = now();
  let isDrawn = false;

  function clear(): void {
    if (isDrawn) stream.write(eraseLine);
    isDrawn = false;
  }

  function update({ phase, done, total, rowsLeft, usage, replayedCalls }: TaskProgress): void {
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
    const secondsLeft = Math.ceil((rowsLeft * paid.milliseconds) / paid.rows / 1000);
    if (rowsLeft > 0 && paid.rows > 0) parts.push(`about ${duration(secondsLeft)} left`);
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
