import type { ListItem, Nodes, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { toMarkdown } from 'mdast-util-to-markdown';
import { toString as textIn } from 'mdast-util-to-string';
import { frontmatter } from 'micromark-extension-frontmatter';
import { gfm } from 'micromark-extension-gfm';
import { AceError } from '../errors.ts';

const options = {
  // A bare address stays text, so that each node has its place in the source and an escape within it is read.
  extensions: [frontmatter(), gfm(), { disable: { null: ['emailAutolink', 'protocolAutolink', 'wwwAutolink'] } }],
  mdastExtensions: [frontmatterFromMarkdown(), ...gfmFromMarkdown().map((each) => ({ ...each, transforms: [] }))],
};

/** The parser's time grows with the square of a line's depth. */
const tooDeep = /^(?:[ \t\xa0]*(?:>|(?:[-*+•]|\d{1,9}[.)])[ \t\xa0])){50}/;

const maxLines = 1000;
const opensItem = /^[ \t\xa0]*(?:>|(?:[-*+•]|\d{1,9}[.)])[ \t\xa0])/;

/** What would take the parser too long. Its time also grows with the square of the lines that run on from an item. */
function excessIn(source: string): string | undefined {
  let itemAt: number | undefined;
  for (const [index, line] of source.split(/\r\n?|\n/).entries()) {
    if (tooDeep.test(line)) return `Line ${index + 1} of the file nests 50 or more lists or quotations.`;
    if (opensItem.test(line)) itemAt = index;
    else if (line.trim() === '') itemAt = undefined;
    else if (itemAt !== undefined && index - itemAt >= maxLines) {
      return `The item on line ${itemAt + 1} of the file runs on for over 1,000 lines. Break it with a blank line.`;
    }
  }
  return undefined;
}

/** Text that was pasted has "•" for a marker, or no-break spaces around one. Each character keeps its place. */
const withPlainMarkers = (source: string): string =>
  source.replace(/^[ \t\xa0]*(?:[-*+•]|#{1,6}|\d{1,9}[.)])[ \t\xa0]/gm, (start) =>
    start.replace('•', '-').replaceAll('\xa0', ' '),
  );

/** The top-level blocks. */
export function blocksOf(source: string): RootContent[] {
  const excess = excessIn(source);
  if (excess) throw new AceError('invalid-input', excess);
  return fromMarkdown(withPlainMarkers(source), options).children;
}

export const lineOf = (node: Nodes): number => node.position?.start.line ?? 1;

const startOf = (node: Nodes): number => node.position?.start.offset ?? 0;

export const sourceOf = (node: Nodes, source: string): string => source.slice(startOf(node), node.position?.end.offset);

/** An item whose text no reader takes for markup. */
function literalItem(value: string): string {
  const text = toMarkdown({ type: 'paragraph', children: [{ type: 'text', value }] }, literalOptions).trimEnd();
  // A blank line would end the paragraph.
  return `- ${text.replace(/\n(?=\n)/g, '&#xA;').replaceAll('\n', '\n  ')}`;
}

// What GitHub reads as a table or as struck out, and what `withPlainMarkers` would change.
const literalOptions = {
  unsafe: [{ character: '|' }, { character: '~' }, { character: '\xa0' }, { character: '•', atBreak: true }],
};

/** The item as it was typed, with all that is nested in it, less its marker and indent. */
export function contentOf(item: ListItem, source: string, next?: ListItem): string {
  // The parser takes the next item's marker for the end of one whose code fence was never closed.
  const typed = sourceOf(item, source)
    .slice(0, next && startOf(next) - startOf(item))
    .trimEnd();
  const [only, ...others] = item.children;
  const isText = only?.type === 'paragraph' && only.children.every(({ type }) => type === 'text');
  // Only our own escapes are undone. In a person's "\d+\.\d+", an agent reads each backslash.
  if (isText && others.length === 0 && /[\\&]/.test(typed) && literalItem(textIn(only)) === typed) return textIn(only);

  const [marker = ''] = /^\S+[ \t\xa0]{0,4}/.exec(typed) ?? [];
  const indent = new RegExp(`\\n(?: {1,${(item.position?.start.column ?? 1) - 1 + marker.length}}|\\t)`, 'g');
  const text = typed.slice(marker.length).replace(indent, '\n').trim();
  return typeof item.checked === 'boolean' ? text.slice('[ ]'.length).trim() : text;
}

/** These hide no text from whoever reviews the rendered file, load nothing, and reach nothing outside their item. */
const harmless = new Set(['text', 'paragraph', 'inlineCode', 'code', 'emphasis', 'strong', 'list', 'listItem']);

const isHarmless = (node: Nodes): boolean =>
  harmless.has(node.type) &&
  !(node.type === 'code' && (node.meta || !/^\w{0,12}$/.test(node.lang ?? ''))) &&
  (!('children' in node) || node.children.every(isHarmless));

/** A list item that reads back as the text: as typed where that is harmless, and otherwise with its markup escaped. */
export function itemOf(text: string): string {
  const typed = `- ${text.replace(/\n(?!\n)/g, '\n  ')}`;
  const [list, ...rest] = excessIn(typed) ? [] : blocksOf(typed);
  const item = list?.type === 'list' && rest.length === 0 ? list.children[0] : undefined;
  return item && isHarmless(item) && contentOf(item, typed) === text ? typed : literalItem(text);
}

export function headingOf(value: string): string {
  const [heading] = blocksOf(`### ${value}`);
  const isText = heading?.type === 'heading' && heading.children.every(({ type }) => type === 'text');
  if (isText && textIn(heading) === value) return `### ${value}`;
  return toMarkdown({ type: 'heading', depth: 3, children: [{ type: 'text', value }] }, literalOptions).trimEnd();
}
