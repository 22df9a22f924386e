import { userInfo } from 'node:os';
import { Option } from 'commander';

/** Who the history is to name. A container may run under an id that has no account. */
export function operator(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    return undefined;
  }
}

export const seenOption = (source: string): Option =>
  new Option('--seen <state>', `refuse if it has changed since ${source} printed this`);
