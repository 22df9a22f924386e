import * as z from 'zod/mini';
import { validate } from '../validate.ts';
import {
  activeBySection,
  activeIn,
  entriesOf,
  type Found,
  foreignCount,
  foreignTime,
  lastChangeOf,
  metadataOf,
} from './found.ts';
import type { ExportFile } from './types.ts';

const bulletSchema = z.object({
  id: z.optional(z.string()),
  content: z.string(),
  helpfulCount: foreignCount,
  harmfulCount: foreignCount,
  createdAt: foreignTime,
  updatedAt: foreignTime,
  tags: z.nullish(z.array(z.string())),
  metadata: z.nullish(z.record(z.string(), z.unknown())),
});
const playbookSchema = z.object({ sections: entriesOf(z.array(bulletSchema)) });

export function readAx(playbook: unknown): Found {
  const { sections } = validate(playbookSchema, playbook, 'The Ax playbook');
  const bullets = sections.flatMap(([section, members]) =>
    members.map(({ id, content, helpfulCount, harmfulCount, createdAt, updatedAt, tags, metadata }, index) => ({
      at: `sections.${section}.${index}`,
      // Ax's eight hex digits may all be decimal. Taken for one of our numbers, they would use up millions of ids.
      id: id?.replace(/^.*-\d{8}$/, 'ax:$&'),
      section,
      content,
      helpful: helpfulCount,
      harmful: harmfulCount,
      metadata: metadataOf({ ...metadata, ...(tags && { tags }) }),
      createdAt,
      updatedAt,
    })),
  );
  return { bullets, skipped: [] };
}

/** What Ax's `initialPlaybook` takes. */
export function toAxPlaybook(file: ExportFile): object {
  const active = activeIn(file);
  const sum = (amountOf: (bullet: (typeof active)[number]) => number): number =>
    active.reduce((total, bullet) => total + amountOf(bullet), 0);
  const sections = [...activeBySection(file)].map(([section, bullets]) => [
    section,
    bullets.map(({ id, content, helpful, harmful, createdAt, updatedAt, metadata }) => ({
      id,
      section,
      content,
      helpfulCount: helpful,
      harmfulCount: harmful,
      createdAt,
      updatedAt,
      metadata: metadataOf(metadata) && metadata,
    })),
  ]);
  return {
    version: 1,
    sections: Object.fromEntries(sections),
    stats: {
      bulletCount: active.length,
      helpfulCount: sum(({ helpful }) => helpful),
      harmfulCount: sum(({ harmful }) => harmful),
      tokenEstimate: sum(({ content }) => Math.ceil(content.length / 4)),
    },
    updatedAt: lastChangeOf(file),
  };
}

/** What Ax's `load()` takes. Given a bare playbook, it loads an empty one and says nothing. */
export function toAxSnapshot(file: ExportFile): object {
  const playbook = toAxPlaybook(file);
  return { playbook, artifact: { playbook, feedback: [], history: [] } };
}
