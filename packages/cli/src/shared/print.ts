import { stripVTControlCharacters } from 'node:util';
import type { Io } from './io.ts';

/** Control characters but for tab and line feed, and the marks that reorder text. */
const unsafe = /[^\P{Cc}\t\n]|[\u202a-\u202e\u2066-\u2069]/gu;

export function safeText(text: string): string {
  return stripVTControlCharacters(text).replaceAll('\r\n', '\n').replace(unsafe, '\ufffd');
}

/** For a user's text within a line of ours, where a line break could pass for our own output. */
export function oneLine(text: string, maxLength: number = Number.POSITIVE_INFINITY): string {
  const line = safeText(text).replace(/\s+/g, ' ').trim();
  return line.length > maxLength ? `${line.slice(0, maxLength - 1).toWellFormed()}…` : line;
}

export function print(io: Io, text: string): void {
  io.stdout.write(`${safeText(text)}\n`);
}

/** Progress, warnings and errors. */
export function note(io: Io, text: string): void {
  io.stderr.write(`${safeText(text)}\n`);
}

export function printJson(io: Io, value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  io.stdout.write(`${JSON.stringify(value, null, 2).replace(unsafe, escaped)}\n`);
}

/** `value` with `--json`, and otherwise its text. */
export function printResult(io: Io, options: { json?: boolean | undefined }, value: unknown, text: () => string): void {
  if (options.json) printJson(io, value);
  else print(io, text());
}

/** As `--scope` takes it. */
export const scopeText = (scope: readonly string[]): string => oneLine(scope.join('/')) || '/';
