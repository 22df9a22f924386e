import { validate } from '../validate.ts';
import { detectAndRead } from './detect.ts';
import { bulletSchema } from './export-file.ts';
import type { ImportedBullet, ReadFormat, Skipped } from './types.ts';

export interface ReadResult {
  format: ReadFormat;
  /** For `playbook.import`, or the `playbook` option of `createAce`. */
  file: { formatVersion: 1; bullets: ImportedBullet[] };
  /** The parts of the file that hold no lesson. */
  skipped: Skipped[];
}

/** Reads the text of a playbook file in any supported format, which it tells from the content. */
export function readPlaybook(text: string): ReadResult {
  const [format, found] = detectAndRead(text);
  const bullets: ImportedBullet[] = [];
  const skipped = [...found.skipped];
  // The other formats are those of other learners.
  const isLearned = !['ace', 'markdown', 'skill'].includes(format);
  const ids = new Set<string | undefined>();

  for (const { at, id, section, ...fields } of found.bullets) {
    if (fields.content.trim() === '') {
      skipped.push({ at, reason: 'a lesson with no text' });
      continue;
    }
    // Ax and the reference code can give one id to two bullets.
    const bullet = {
      ...(isLearned && { byPerson: false }),
      ...fields,
      id: ids.has(id) ? undefined : id,
      section: section?.replaceAll('\xa0', ' ').trim() || undefined,
    };
    bullets.push(validate(bulletSchema, bullet, `The lesson at ${at}`));
    ids.add(id);
  }
  return { format, file: { formatVersion: 1, bullets }, skipped };
}
