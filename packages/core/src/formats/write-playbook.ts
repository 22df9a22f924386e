import { AceError } from '../errors.ts';
import { lessForgiven } from '../playbook/chain.ts';
import { toAegis, toAegisSeed } from './aegis.ts';
import { toAxPlaybook, toAxSnapshot } from './ax.ts';
import { toJson } from './found.ts';
import { toKayba } from './kayba.ts';
import { writeMarkdown } from './markdown-block.ts';
import { writeReference } from './reference.ts';
import { placeSkill } from './skill.ts';
import type { ExportFile } from './types.ts';
import { type Format, formats } from './types.ts';

const writers: Record<Format, (file: ExportFile) => string> = {
  ace: toJson,
  markdown: writeMarkdown,
  skill: (file) => placeSkill('', file),
  reference: (file) => writeReference(file, 'reference'),
  appworld: (file) => writeReference(file, 'appworld'),
  ax: (file) => toJson(toAxPlaybook(file)),
  'ax-snapshot': (file) => toJson(toAxSnapshot(file)),
  kayba: (file) => toJson(toKayba(file)),
  aegis: (file) => toJson(toAegis(file)),
  'aegis-seed': (file) => toJson(toAegisSeed(file)),
};

/** The text of a file in that format. Retired bullets are left out, except by `ace` and `kayba`, which mark them. */
export function writePlaybook(file: ExportFile, format: Format): string {
  if (!formats.includes(format))
    throw new AceError('invalid-input', `The format must be one of ${formats.join(', ')}.`);
  // No other format can say that a vote no longer counts.
  return writers[format](format === 'ace' ? file : { ...file, bullets: file.bullets.map(lessForgiven) });
}
