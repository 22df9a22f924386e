import { createRequire } from 'node:module';
import type { Scope } from '@ace/core';
import type { Exchange, InputPart } from '../driver.ts';

export const maxSteps = 5;

export const dataUrl = (png: string): string => `data:image/png;base64,${png}`;

/** A string stays one, and a list becomes the host's own parts. */
export function contentOf<Part>(
  input: string | InputPart[],
  text: (text: string) => Part,
  image: (png: string) => Part,
): string | Part[] {
  if (typeof input === 'string') return input;
  return input.map((part) => (typeof part === 'string' ? text(part) : image(part.png)));
}

export const textPart = (text: string): { type: 'text'; text: string } => ({ type: 'text', text });

/** Absent when the exchange sets none, so that the plainest call is tested too. */
export function callOptionsOf(
  exchange: Exchange,
): { scope?: Scope & string[]; userId?: string; runId?: string; enabled?: false } | undefined {
  const { scope, scopes, userId, runId, isOptedOut } = exchange;
  const options = {
    ...(scope && { scope: [...scope] }),
    ...(scopes && { scopes }),
    ...(userId && { userId }),
    ...(runId && { runId }),
    ...(isOptedOut && { enabled: false as const }),
  };
  return Object.keys(options).length > 0 ? options : undefined;
}

/** Leaving a `for await` loop would cancel the stream. */
export async function readUntil<Item>(stream: AsyncIterable<Item>, isLast: (item: Item) => unknown): Promise<void> {
  const iterator = stream[Symbol.asyncIterator]();
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) if (isLast(next.value)) return;
  throw new Error('The stream ended without any text.');
}

/** The release check runs the suite on the oldest versions too. */
export const versionOf = (name: string): string => createRequire(import.meta.url)(`${name}/package.json`).version;
