import { parseLoosely } from '../playbook/text.ts';
import type { ToolUse } from '../runs/types.ts';

const mark = '…';
const maxLength = 1000;
const maxValues = 200;

const stackFrames = /^[ \t]+(?:at |File ").*$/gm;
/** A status is a cause in itself, where any other number is a particular. */
const status = /(?<=(?:^|\b(?:http|status|code|error))\W{0,3})[45]\d\d\b/i;
const particulars = [
  /\[redacted-[^\]]*\]/g,
  /\b[a-z]+:\/\/[^\s"']+|(?<![\w/])(?:\.{0,2}\/|[A-Z]:\\)[\w.\\/-]+/g,
  /(?<=\p{Ll} )\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)+/gu,
];
const withDigit = /[$€£#]?[\w-]*\d(?:[\w-]|[.,:/](?=\d))*/g;

/** The texts in a JSON value. A number comes with its key, as in `status 404`. */
function textsIn(value: unknown, key = 'code'): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value === 'number') return [`${key} ${value}`];
  return Object.entries(value ?? {}).flatMap(([name, each]) => textsIn(each, name));
}

/** A tool's error without its particulars: ids, amounts, dates, addresses, and whatever it repeats from the call. */
export function maskedError({ input, error = '' }: ToolUse): string {
  const message = (textsIn(parseLoosely(error)).join(' ') || error)
    .slice(0, 10 * maxLength)
    .replace(stackFrames, '')
    .slice(0, maxLength);
  const repeated = textsIn(parseLoosely(String(input ?? '')))
    .filter((value) => value.length > 1 && message.includes(value))
    .slice(0, maxValues)
    .sort((a, b) => b.length - a.length)
    .map((value) => new RegExp(`(?<![\\w])${value.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?![\\w])`, 'g'));
  const code = status.exec(message)?.[0];
  return [...particulars, ...repeated]
    .reduce((text, pattern) => text.replace(pattern, mark), message)
    .replace(withDigit, (word) => (word === code ? word : mark))
    .replace(/…(?:[\s,'"]*…)+/g, mark)
    .replace(/\s+/g, ' ')
    .replace(/^ ?error: /i, '')
    .trim();
}
