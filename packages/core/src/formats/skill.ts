import { parseDocument, stringify } from 'yaml';
import { AceError } from '../errors.ts';
import { defaultSection } from '../playbook/render.ts';
import { escapeLine } from '../playbook/text.ts';
import { activeBySection } from './found.ts';
import { placeMarkdown } from './markdown-block.ts';
import { blocksOf } from './markdown-tree.ts';
import type { ExportFile } from './types.ts';

const maxNameLength = 64;
const maxDescriptionLength = 1024;

const slugOf = (name: string): string =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, maxNameLength)
    .replace(/^-|-$/g, '') || 'lessons';

/** The skill's name, if the document starts with a skill's front matter. */
export function skillNameOf(document: string): string | undefined {
  const [first] = /^\ufeff?---/.test(document) ? blocksOf(document) : [];
  // Many real descriptions hold a bare ": ", so the YAML's errors are let pass.
  const fields = first?.type === 'yaml' ? parseDocument(first.value) : undefined;
  const name = fields?.get('name');
  return fields?.has('description') && name ? String(name) : undefined;
}

/** An agent sees only this until it opens the skill, so it names the topics. */
function descriptionOf(file: ExportFile): string {
  const topics = [...activeBySection(file).keys()].filter((section) => section !== defaultSection);
  const use = `Use before any task of that agent${topics.length > 0 ? `, such as: ${topics.join(', ')}` : ''}`;
  const text = escapeLine(`Lessons that the ${file.name} agent has learned from feedback. ${use}`);
  // Some readers refuse a tag here, and some end the front matter at any "---".
  const plain = text.replace(/[<>]/g, '').replace(/-{3,}/g, '--');
  return `${plain.slice(0, maxDescriptionLength - 1).toWellFormed()}.`;
}

/**
 * Puts the playbook into a `SKILL.md`, as `placeMarkdown` does. A document that is empty gets front matter, and any
 * other keeps its own. `name` has to be that of the file's folder.
 */
export function placeSkill(document: string, file: ExportFile, name: string = slugOf(file.name)): string {
  if (document.trim() !== '') {
    if (skillNameOf(document)) return placeMarkdown(document, file);
    throw new AceError(
      'invalid-input',
      'The file is not a skill: it has no front matter with a name and a description.',
    );
  }
  if (name !== slugOf(name)) {
    const rule = 'at most 64 lower-case letters and digits, with single hyphens between them';
    throw new AceError('invalid-input', `A skill is named as its folder is, with ${rule}. Try "${slugOf(name)}".`);
  }
  // As YAML 1.1 has it, so that a name such as "no" is quoted for the readers that still go by that.
  const fields = stringify({ name, description: descriptionOf(file) }, { lineWidth: 0, version: '1.1' });
  return placeMarkdown(`---\n${fields}---\n`, file);
}
