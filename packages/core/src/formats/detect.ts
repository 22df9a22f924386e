import { AceError } from '../errors.ts';
import { readAegis } from './aegis.ts';
import { readAx } from './ax.ts';
import { needsSync, readExportFile } from './export-file.ts';
import type { Found } from './found.ts';
import { readEarlyKayba, readKayba } from './kayba.ts';
import { marker } from './markdown-block.ts';
import { readMarkdown } from './markdown-list.ts';
import { hasCounters, isReferenceBullet, isReferenceHeading, readReference } from './reference.ts';
import type { ReadFormat } from './types.ts';

const invalid = (message: string, cause?: unknown): AceError => new AceError('invalid-input', message, { cause });

export function detectAndRead(text: string): [ReadFormat, Found] {
  if (typeof text !== 'string') throw invalid("Pass the file's text, as from readFile(path, 'utf8').");
  if (text.includes('\0')) throw invalid('The file is not UTF-8 text. Save it as UTF-8.');
  if (text.trim() === '') throw invalid('The file is empty.');
  const lines = text.replace(/^\ufeff/, '').split(/\r\n|[\r\n]/);
  return /^(?:\{|\[\s*[{"\]])/.test(text.trim()) ? readJson(text, lines) : readText(lines);
}

const isListItem = (line: string): boolean => /^\s*(?:[-*+•]|\d{1,9}[.)])\s+\S/.test(line);

function readText(lines: string[]): [ReadFormat, Found] {
  if (lines.some((line) => /^formatVersion: *2\b/.test(line))) throw needsSync();
  // A bullet of either kind may go on with lines that look like the other kind, so the first decides.
  const first = lines.find((line) => isReferenceBullet(line) || isListItem(line));
  const isMarked = lines.some((line) => marker.test(line));
  const isReference = first
    ? isReferenceBullet(first)
    : lines.every((line) => line.trim() === '' || isReferenceHeading(line));
  if (isReference && !isMarked) {
    const isAppWorld = lines.some((line) => isReferenceBullet(line) && !hasCounters(line));
    return [isAppWorld ? 'appworld' : 'reference', readReference(lines)];
  }
  const [format, found] = readMarkdown(lines);
  if (isMarked || found.bullets.length > 0) return [format, found];
  const left = found.skipped.slice(0, 3).map(({ at, reason }) => `${at}: ${reason}`);
  const cause =
    'The file is not JSON, and has no Markdown list items ("- text") or reference lines ("[id-00001] text").';
  throw invalid(left.length > 0 ? `${cause} It starts with ${left.join('; ')}.` : cause);
}

function readJson(text: string, lines: string[]): [ReadFormat, Found] {
  const whole = tryJson(text);
  if ('value' in whole) return readDocument(Object(whole.value));

  const filled = [...lines.entries()].filter(([, line]) => line.trim() !== '');
  if ('error' in tryJson(filled[0]?.[1] ?? '')) {
    // Only the place is passed on, since the parser's message may quote the file.
    const place = /line \d+ column \d+/.exec(String(whole.error))?.[0];
    throw invalid(`The file is not valid JSON${place ? ` at ${place}` : ''}.`, whole.error);
  }
  const records = filled.map(([index, line]): [string, unknown] => {
    const parsed = tryJson(line);
    if ('error' in parsed) throw invalid(`The file is not valid JSON at line ${index + 1}.`, parsed.error);
    return [`line ${index + 1}`, parsed.value];
  });
  if (!records.some(([, record]) => isMemory(record)))
    throw invalid('The file is JSON lines, but not an Aegis export.');
  return ['aegis-jsonl', readAegis(records)];
}

function tryJson(text: string): { value: unknown } | { error: unknown } {
  try {
    return { value: JSON.parse(text.replace(/^\ufeff/, '')) };
  } catch (error) {
    return { error };
  }
}

const isMemory = (value: unknown): boolean => 'content' in Object(value) && 'namespace' in Object(value);

function readDocument(file: Record<string, unknown>): [ReadFormat, Found] {
  const placed = <Member>(key: string, members: Member[]): [string, Member][] =>
    members.map((member, index) => [`${key}.${index}`, member]);

  if ('formatVersion' in file || Array.isArray(file.bullets)) {
    const bullets = placed('bullets', readExportFile(file)).map(([at, bullet]) => ({ at, ...bullet }));
    return ['ace', { bullets: bullets as Found['bullets'], skipped: [] }];
  }
  // Kayba's files have `sections` too, so they go before Ax's.
  if ('skills' in file)
    return 'schema_version' in file ? ['kayba', readKayba(file)] : ['kayba-v1', readEarlyKayba(file, 'skills')];
  if ('bullets' in file) return ['kayba-v0', readEarlyKayba(file, 'bullets')];
  if ('sections' in file) return ['ax', readAx(file)];
  if ('sections' in Object(file.playbook)) return ['ax-snapshot', readAx(file.playbook)];
  if (Array.isArray(file.memories)) return ['aegis', readAegis(placed('memories', file.memories))];
  if (Array.isArray(file.entries)) return ['aegis-seed', readAegis(placed('entries', file.entries))];
  if (isMemory(file)) return ['aegis-jsonl', readAegis([['line 1', file]])];
  throw invalid('The file is JSON, but not a playbook of ACE, Ax, Kayba or Aegis.');
}
