import type { List, Nodes, RootContent } from 'mdast';
import { toString as textIn } from 'mdast-util-to-string';
import { governs, leadsIn } from './markdown-governors.ts';
import { contentOf, lineOf, sourceOf } from './markdown-tree.ts';

/** A document as a flat row of what matters to its lists. */
export type Piece = {
  line: number;
  text: string;
} /** `isLead`: a lead-in above headings, which governs them but names no section. */ & (
  | { is: 'heading'; depth: number; isLead?: boolean }
  | { is: 'lead' | 'prose' | 'break' }
  /** Its text says what kind of block it is. */
  | { is: 'other' }
  /** `parent` is an item that it was meant to be nested in. A `whole` list is one lesson. */
  | { is: 'item'; parent?: Piece | undefined; whole?: boolean }
  | { is: 'parent' }
);

const kinds: Partial<Record<RootContent['type'], string>> = {
  yaml: 'front matter',
  code: 'a code block',
  table: 'a table',
  blockquote: 'a quotation',
  html: 'HTML',
};

/** A longer lead-in is not worth repeating before each item. */
const maxRepeatedLead = 200;
const maxWholeList = 4000;

/** A lead-in with no blank line above it is, to CommonMark, the end of the item before. */
const trailingLead = /\n(?=\S)(?:(?:\*\*|__)([^\n*_]+)(?:\*\*|__)[:：]?|([^\n]+[:：]))[ \t]*$/;

/** As typed, on one line and without emphasis. */
const plainly = (node: Nodes, source: string): string =>
  node.type === 'paragraph' || node.type === 'strong' || node.type === 'emphasis'
    ? node.children.map((child) => plainly(child, source)).join('')
    : sourceOf(node, source).replace(/\s+/g, ' ');

/** The words of an opening tag such as `<never>`, or of `<details><summary>If the build fails</summary>`. */
const wordsInTag = (html: string): string =>
  /^\s*<\w[^\n]{0,200}(?:\n\s*<summary.{0,200})?$/.test(html)
    ? html
        .replace(/<\/?(?:details|summary|b|strong)\b[^>]*>|[<>_\s]/g, ' ')
        .replace(/ +/g, ' ')
        .trim()
    : '';

function pieceOf(block: Exclude<RootContent, List>, next: RootContent | undefined, source: string): Piece {
  const line = lineOf(block);
  if (block.type === 'heading') return { is: 'heading', line, text: textIn(block).trim(), depth: block.depth };
  if (block.type === 'thematicBreak') return { is: 'break', line, text: '' };
  if (block.type === 'paragraph') {
    const text = plainly(block, source).trim();
    const isAbove = next?.type === 'list' && (governs(text) || lineOf(next) === (block.position?.end.line ?? 0) + 1);
    return { is: isAbove || leadsIn(text) ? 'lead' : 'prose', line, text };
  }
  if (block.type === 'blockquote' && block.children.every(({ type }) => type === 'paragraph')) {
    // Without the mark of one of GitHub's alerts.
    const text = block.children
      .map((child) => textIn(child).replace(/^\[!\w+\]/, ''))
      .join(' ')
      .replace(/\s+/g, ' ')
      .trim();
    if (next?.type === 'list' && governs(text) && leadsIn(text)) return { is: 'lead', line, text };
  }
  if (block.type === 'html') {
    if (/^\s*<!--/.test(block.value)) return { is: 'other', line, text: 'a comment' };
    if (/^\s*<\/[\w-]+>\s*$/.test(block.value)) return { is: 'break', line, text: '' };
    const text = wordsInTag(block.value);
    if (governs(text)) return { is: 'lead', line, text };
  }
  return { is: 'other', line, text: kinds[block.type] ?? 'not in a list' };
}

/** In an export, each item is a whole lesson, whatever it ends with. */
export function piecesOf(blocks: RootContent[], source: string, isExport: boolean): Piece[] {
  const pieces: Piece[] = [];
  let depth = 0;
  for (const [at, block] of blocks.entries()) {
    const next = blocks[at + 1];
    if (block.type !== 'list') {
      const piece = pieceOf(block, next, source);
      if (block.type === 'heading') depth = block.depth;
      const isAboveHeadings = piece.is === 'lead' && next?.type === 'heading' && next.depth > depth;
      if (isAboveHeadings && governs(piece.text) && piece.text.length <= maxRepeatedLead)
        pieces.push({ ...piece, is: 'heading', depth: next.depth - 0.5, isLead: true });
      else pieces.push(piece);
      continue;
    }
    const above = pieces.at(-1);
    const typed = sourceOf(block, source).trim();
    const leads = block.children.map((item, index) =>
      index < block.children.length - 1 || next?.type === 'list' ? trailingLead.exec(sourceOf(item, source)) : null,
    );
    // Steps make sense only together.
    const isOne = above?.is === 'lead' && (block.ordered || above.text.length > maxRepeatedLead);
    if (isOne && typed.length <= maxWholeList && next?.type !== 'list' && !leads.some(Boolean)) {
      pieces.push({ is: 'item', line: lineOf(block), text: typed, whole: true });
      continue;
    }

    // Children that are indented too little become the neighbours of their parent, or a list of their own.
    let parent = above?.is === 'parent' ? above : undefined;
    for (const [index, item] of block.children.entries()) {
      const [line, text, lead] = [lineOf(item), contentOf(item, source, block.children[index + 1]), leads[index]];
      const [only, ...nested] = item.children;
      const own = only?.type === 'paragraph' && nested.length === 0 ? plainly(only, source) : '';
      if (lead) {
        pieces.push({ is: 'item', line, text: text.slice(0, text.lastIndexOf('\n')), parent });
        pieces.push({ is: 'lead', line: item.position?.end.line ?? line, text: (lead[1] ?? lead[2]) as string });
        parent = undefined;
      } else if (!isExport && /[:：]$/.test(own) && (block.children[index + 1] || next?.type === 'list')) {
        parent = { is: 'parent', line, text: own };
        pieces.push(parent);
      } else pieces.push({ is: 'item', line, text, parent });
    }
  }
  return pieces;
}
