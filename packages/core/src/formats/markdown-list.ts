import type { Found } from './found.ts';
import { marker, title } from './markdown-block.ts';
import { asLead, governs } from './markdown-governors.ts';
import { type Piece, piecesOf } from './markdown-pieces.ts';
import { blocksOf } from './markdown-tree.ts';
import { skillNameOf } from './skill.ts';

type Heading = Extract<Piece, { is: 'heading' }>;

const maxSectionLength = 100;
const reasons: Partial<Record<Piece['is'], string>> = { heading: 'a heading with no list' };

/** The section that the headings name, and those of them that have to stand in the lesson's own text. */
function placeUnder(headings: Heading[], documentTitle: Piece | undefined): { section: string; leads: Heading[] } {
  const path = headings.filter((heading) => heading !== documentTitle && !heading.isLead);
  const joined = (from: number): string =>
    path
      .slice(from)
      .map(({ text }) => text)
      .join(' / ');
  const from = [...path.keys(), path.length].find((index) => joined(index).length <= maxSectionLength) ?? 0;
  // A lesson is also searched for and shown without its section.
  const first = headings.findIndex(
    (heading) => governs(heading.text) || /[:：]$/.test(heading.text) || path.slice(0, from).includes(heading),
  );
  return { section: joined(from), leads: first === -1 ? [] : headings.slice(first) };
}

/** Each item is a lesson, with what governs it. `topic` is a skill's name, under which all its sections stand. */
function readPieces(pieces: Piece[], found: Found, how: { isExport: boolean; topic?: string | undefined }): void {
  const tops = pieces.filter((piece) => piece.is === 'heading' && piece.depth === 1);
  // A lone top heading names the document, not a section.
  const documentTitle = tops.length === 1 ? tops[0] : undefined;
  const used = new Set<Piece | undefined>();
  let headings: Heading[] = how.topic ? [{ is: 'heading', depth: 0, line: 1, text: how.topic }] : [];
  /** A lead-in that stands above another holds for the ones after that too. */
  let outer: Piece[] = [];
  let lead: Piece | undefined;

  for (const [index, piece] of pieces.entries()) {
    if (piece.is === 'heading' || piece.is === 'break') [outer, lead] = [[], undefined];
    if (piece.is === 'heading') {
      headings = headings.filter(({ depth }) => depth < piece.depth);
      if (piece.text === '' || (piece.depth <= 2 && piece.text.startsWith(title))) used.add(piece);
      else headings.push(piece);
    } else if (piece.is === 'lead') {
      if (lead && lead === pieces[index - 1]) outer = [...outer.filter((each) => !used.has(each)), lead].slice(-2);
      lead = piece;
    } else if (piece.is === 'item') {
      const { section, leads } = placeUnder(headings, documentTitle);
      const above = [...(how.isExport ? [] : leads.filter(({ depth }) => depth > 0)), ...outer, lead, piece.parent];
      const prefix = above.flatMap((each) => (each ? asLead(each.text) : [])).join(' ');
      const gap = piece.whole ? '\n' : ' ';
      const content = prefix && piece.text.trim() ? `${prefix}${gap}${piece.text}` : piece.text;
      found.bullets.push({ at: `line ${piece.line}`, section, content });
      for (const each of [...headings, ...above]) used.add(each);
    } else if (lead && piece.is !== 'parent' && piece.text !== 'a comment') {
      // "Run this:" was about the code that follows it. "Never:" holds past an example, until prose goes on.
      const isSpent = used.has(lead) ? piece.is === 'prose' : !(governs(lead.text) && lead.text.length <= 200);
      if (isSpent) lead = undefined;
    }
  }

  for (const piece of pieces) {
    if (piece.is === 'item' || piece.is === 'break' || used.has(piece)) continue;
    const reason = piece.is === 'other' ? piece.text : (reasons[piece.is] ?? 'not in a list');
    found.skipped.push({ at: `line ${piece.line}`, reason });
  }
}

/** Only exported blocks are read. A person's own lessons would otherwise be in the file twice after the next export. */
function readBlocks(lines: string[], found: Found): void {
  const inside: string[] = [];
  let [isOpen, isInGap] = [false, true];
  for (const [index, line] of lines.entries()) {
    const edge = marker.exec(line)?.[1];
    const isLeftOut = !edge && !isOpen && line.trim() !== '';
    if (isLeftOut && isInGap) found.skipped.push({ at: `line ${index + 1}`, reason: 'outside the marked block' });
    // Each line keeps its number, and an empty heading ends all that stood above it.
    inside.push(edge ? '##' : isOpen ? line : '');
    [isOpen, isInGap] = [edge ? edge === 'start' : isOpen, !isLeftOut];
  }
  const source = inside.join('\n');
  readPieces(piecesOf(blocksOf(source), source, true), found, { isExport: true });
}

export function readMarkdown(lines: string[]): ['markdown' | 'skill', Found] {
  const found: Found = { bullets: [], skipped: [] };
  const source = lines.join('\n');
  const topic = skillNameOf(source);
  if (lines.some((line) => marker.test(line))) {
    readBlocks(lines, found);
    // An export wrote that front matter itself.
    if (topic) found.skipped.shift();
  } else readPieces(piecesOf(blocksOf(source), source, false), found, { isExport: false, topic });
  return [topic ? 'skill' : 'markdown', found];
}
