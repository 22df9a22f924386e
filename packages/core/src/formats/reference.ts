import { escapeLine } from '../playbook/text.ts';
import { activeBySection, type Found } from './found.ts';
import type { ExportFile } from './types.ts';

const counters = /^helpful=(\d+)\s+harmful=(\d+)\s*::/;
const withCounters = /^\s*\[([^\]]+)\]\s*helpful=(\d+)\s+harmful=(\d+)\s*::(.*)$/s;
// Stricter about the id, since a continuation line may well start with `[1, 2]`.
const withoutCounters = /^\s*\[([\p{L}\p{N}_:-]+-\d+)\](\s.*|)$/su;

export const isReferenceBullet = (line: string): boolean => withCounters.test(line) || withoutCounters.test(line);

export const isReferenceHeading = (line: string): boolean => line.trimStart().startsWith('##');

export const hasCounters = (line: string): boolean => withCounters.test(line);

function bulletOn(line: string): { id: string | undefined; content: string; helpful?: number; harmful?: number } {
  const [, id, helpful, harmful, content] = withCounters.exec(line) ?? [];
  if (content !== undefined) return { id, content, helpful: Number(helpful), harmful: Number(harmful) };
  const [, plainId, text = ''] = withoutCounters.exec(line) ?? [];
  return { id: plainId, content: text };
}

/** Reads both dialects. Their writer leaves line breaks raw, so any other line continues the bullet above it. */
export function readReference(lines: string[]): Found {
  const found: Found = { bullets: [], skipped: [] };
  let section: string | undefined;
  let open: Found['bullets'][number] | undefined;

  for (const [index, line] of lines.entries()) {
    const at = `line ${index + 1}`;
    if (isReferenceHeading(line)) {
      section = line.replace(/^\s*#+/, '');
      open = undefined;
    } else if (isReferenceBullet(line)) {
      open = { at, section, ...bulletOn(line) };
      found.bullets.push(open);
    } else if (open) {
      open.content += `\n${line}`;
    } else if (line.trim() !== '') {
      found.skipped.push({ at, reason: 'not part of a lesson' });
    }
  }
  return found;
}

export function writeReference(file: ExportFile, dialect: 'reference' | 'appworld'): string {
  const sections = activeBySection(file);
  // The reference code files a new bullet here when it does not know the bullet's section.
  if (![...sections.keys()].some((section) => section.toUpperCase() === 'OTHERS')) sections.set('OTHERS', []);

  const blocks = [...sections].map(([section, bullets]) => {
    const lines = bullets.map(({ id, helpful, harmful, content }) => {
      const text = escapeLine(content);
      // AppWorld's parser reads both dialects, and would take such a start for the bullet's own counters.
      const isCounted = dialect === 'reference' || counters.test(text.trimStart());
      return `[${id}] ${isCounted ? `helpful=${helpful} harmful=${harmful} :: ` : ''}${text}`;
    });
    return [`## ${escapeLine(section)}`, ...lines].join('\n');
  });
  return `${blocks.join('\n\n')}\n`;
}
