import { AceError } from '../errors.ts';
import { defaultSection } from '../playbook/render.ts';
import { escapeLine } from '../playbook/text.ts';
import { activeBySection } from './found.ts';
import { headingOf, itemOf } from './markdown-tree.ts';
import type { ExportFile } from './types.ts';

export const title = 'Lessons from earlier feedback';

/** Only at the very start of a line, where a bullet's text never stands. */
export const marker: RegExp = /^<!-- ace:(start|end) (\S+) .*?-->[ \t]*$/;

const labelOf = (name: string): string => encodeURIComponent(name.toWellFormed());

const printable = (content: string): string =>
  content
    .replace(/\r\n|[\r\v\f\u0085\u2028\u2029]/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\p{Cs}\u202a-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu, '')
    .trim();

export function writeMarkdown(file: ExportFile): string {
  const sections = [...activeBySection(file)]
    .sort(([a], [b]) => Number(b === defaultSection) - Number(a === defaultSection))
    .flatMap(([section, bullets]) => [
      ...(section === defaultSection ? [] : [headingOf(escapeLine(section).trim())]),
      bullets.map(({ content }) => itemOf(printable(content))).join('\n'),
    ]);
  const label = labelOf(file.name);
  const start = `<!-- ace:start ${label} (each export replaces this block) -->`;
  return `${[`${start}\n## ${title}`, ...sections, `<!-- ace:end ${label} -->`].join('\n\n')}\n`;
}

/**
 * Puts the playbook into a Markdown document such as an `AGENTS.md`: in place of the block of the same name, or
 * else at the end. Every character outside that block stays as it is.
 */
export function placeMarkdown(document: string, file: ExportFile): string {
  const newline = document.includes('\r\n') ? '\r\n' : '\n';
  const block = writeMarkdown(file).replaceAll('\n', newline);
  const label = labelOf(file.name);
  const markers = [...document.matchAll(new RegExp(marker.source.replace('^', '(?<=^\\ufeff?)'), 'gm'))];
  const start = markers.find((match) => match[2] === label);
  if (!start) {
    const gap = document === '' ? '' : newline.repeat(document.endsWith('\n') ? 1 : 2);
    return `${document}${gap}${block}`;
  }

  const end = markers[markers.indexOf(start) + 1];
  const isPair = start[1] === 'start' && end?.[1] === 'end' && end[2] === label;
  if (!isPair || markers.filter((match) => match[2] === label).length > 2) {
    const line = document.slice(0, start.index).split('\n').length;
    const cause = `The ace:start and ace:end markers of "${label}" are not one pair (see line ${line})`;
    throw new AceError('invalid-input', `${cause}, so it is unclear which text to replace. Repair or remove them.`);
  }
  return document.slice(0, start.index) + block.trimEnd() + document.slice(end.index + end[0].length);
}
