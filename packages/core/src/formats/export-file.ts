import { z } from 'zod';
import { AceError } from '../errors.ts';
import type { Chain } from '../playbook/chain.ts';
import { contentSchema, metadataSchema, sectionSchema } from '../playbook/operation-schema.ts';
import type { Bullet, Entry } from '../playbook/types.ts';
import { validate } from '../validate.ts';

/** A bullet without its scope, since a file can be imported into any. */
export interface ExportedBullet extends Omit<Bullet, 'scope'> {
  conflictsWith?: string[] | undefined;
  /** How many of the harmful votes were cast before it was last rewritten or restored. */
  forgiven?: number | undefined;
}

export interface ExportFile {
  formatVersion: 1;
  name: string;
  /** In order of arrival, retired ones included. */
  bullets: ExportedBullet[];
}

const count = z.int().min(0).default(0);
const time = z.iso.datetime({ offset: true }).optional();

// Only the content is required, so that a bullet can be added to the file by hand.
export const bulletSchema = z.object({
  id: z.string().optional(),
  section: sectionSchema.optional(),
  content: contentSchema,
  helpful: count,
  harmful: count,
  forgiven: count,
  status: z.enum(['active', 'retired']).default('active'),
  locked: z.boolean().optional(),
  sources: z.array(z.string()).default([]),
  supersededBy: z.string().optional(),
  conflictsWith: z.array(z.string()).default([]),
  metadata: metadataSchema.optional(),
  createdAt: time,
  updatedAt: time,
});

const fileSchema = z.object({
  formatVersion: z.literal(1, 'must be 1: this is not an ACE export file'),
  bullets: z.array(bulletSchema).check((context) => {
    const seen = new Set<string>();
    for (const [index, { id }] of context.value.entries()) {
      if (id === undefined) continue;
      if (seen.has(id)) {
        context.issues.push({ code: 'custom', input: id, path: [index, 'id'], message: 'is used twice' });
      }
      seen.add(id);
    }
  }),
});

export type ImportedBullet = z.output<typeof bulletSchema>;

export function readExportFile(file: unknown): ImportedBullet[] {
  const parsed = typeof file === 'string' ? parseJson(file) : file;
  const version = (parsed as Partial<{ formatVersion: unknown }> | null | undefined)?.formatVersion;
  if (typeof version === 'number' && version > 1) {
    throw new AceError('invalid-input', `The playbook file has format ${version}. Upgrade @ace/core to read it.`);
  }
  return validate(fileSchema, parsed, 'The playbook file').bullets;
}

function parseJson(text: string): unknown {
  try {
    // trim() also removes a byte-order mark.
    return JSON.parse(text.trim());
  } catch (cause) {
    const message = "The playbook file is not valid JSON. Pass the file's content, not its path.";
    throw new AceError('invalid-input', message, { cause });
  }
}

export function exportFileOf(name: string, chain: Chain): ExportFile {
  const bullets = chain.own().map((entry) => toExportedBullet(chain.bullet(entry), entry));
  return { formatVersion: 1, name, bullets };
}

/** Fields are listed one by one, since their order is part of the format. */
function toExportedBullet(bullet: Bullet, { conflictsWith, forgiven }: Entry): ExportedBullet {
  return {
    id: bullet.id,
    section: bullet.section,
    content: bullet.content,
    status: bullet.status,
    helpful: bullet.helpful,
    harmful: bullet.harmful,
    ...(!!forgiven && { forgiven }),
    origin: bullet.origin,
    locked: bullet.locked,
    ...(bullet.supersededBy && { supersededBy: bullet.supersededBy }),
    ...(conflictsWith.length > 0 && { conflictsWith: [...conflictsWith] }),
    sources: bullet.sources,
    metadata: bullet.metadata,
    createdAt: bullet.createdAt,
    updatedAt: bullet.updatedAt,
  };
}
