import * as z from 'zod/mini';
import { AceError } from '../errors.ts';
import { runAtOnce, type Steps } from '../pacer.ts';
import type { Chain } from '../playbook/chain.ts';
import { contentSchema, metadataSchema, sectionSchema } from '../playbook/operation-schema.ts';
import type { Bullet, Entry } from '../playbook/types.ts';
import { parse, validate } from '../validate.ts';
import type { ExportedBullet, ExportFile, ImportedBullet } from './types.ts';

const count = z._default(z.int().check(z.minimum(0)), 0);
const time = z.optional(z.iso.datetime({ offset: true }));

// Only the content is required, so that a bullet can be added to the file by hand.
export const bulletSchema = z.object({
  id: z.optional(z.string()),
  section: z.optional(sectionSchema),
  content: contentSchema,
  helpful: count,
  harmful: count,
  forgiven: count,
  status: z._default(z.enum(['active', 'retired']), 'active'),
  locked: z.optional(z.boolean()),
  origin: z.optional(z.string()),
  byPerson: z.optional(z.boolean()),
  sources: z._default(z.array(z.string()), []),
  supersededBy: z.optional(z.string()),
  conflictsWith: z._default(z.array(z.string()), []),
  metadata: z.optional(metadataSchema),
  createdAt: time,
  updatedAt: time,
});

// A file is edited by hand, where `lock` or `Status` must not pass for a field that was left out.
const strictBulletSchema = z.strictObject({ ...bulletSchema.shape, origin: z.optional(z.unknown()) });

const fileSchemaOf = <Bullet>(bullet: z.ZodMiniType<Bullet>): z.ZodMiniType<{ bullets: Bullet[] }> =>
  z.strictObject({
    name: z.optional(z.unknown()),
    formatVersion: z.literal(1, 'must be 1: this is not an ACE export file'),
    bullets: z.array(bullet).check((context) => {
      const seen = new Set<unknown>();
      for (const [index, { id }] of context.value.map(Object).entries()) {
        if (id === undefined) continue;
        if (seen.has(id)) {
          context.issues.push({ code: 'custom', input: id, path: [index, 'id'], message: 'is used twice' });
        }
        seen.add(id);
      }
    }),
  });

export const needsSync = (): AceError =>
  new AceError('invalid-input', 'This file holds all scopes. Apply it with `ace import --sync`, or `ace.sync(file)`.');

export const readExportFile = (file: unknown): ImportedBullet[] => runAtOnce(readExportFileInSteps(file));

export function* readExportFileInSteps(file: unknown): Steps<ImportedBullet[]> {
  const parsed = typeof file === 'string' ? parseJson(file) : file;
  const version = (parsed as Partial<{ formatVersion: unknown }> | null | undefined)?.formatVersion;
  if (version === 2 && 'scopes' in Object(parsed)) throw needsSync();
  if (typeof version === 'number' && version > 1) {
    throw new AceError('invalid-input', `The playbook file has format ${version}. Upgrade @ace/core to read it.`);
  }
  const subject = 'The playbook file';
  const bullets: ImportedBullet[] = [];
  for (const [index, given] of validate(fileSchemaOf(z.unknown()), parsed, subject).bullets.entries()) {
    yield;
    // A bad file is checked whole, so that the error names each fault by its place.
    const { origin, ...bullet } =
      parse(strictBulletSchema, given).data ??
      (validate(fileSchemaOf(strictBulletSchema), parsed, subject).bullets[index] as z.output<
        typeof strictBulletSchema
      >);
    bullets.push({ ...bullet, byPerson: bullet.byPerson ?? origin !== 'learned' });
  }
  return bullets;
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
function toExportedBullet(bullet: Bullet, { conflictsWith }: Entry): ExportedBullet {
  return {
    id: bullet.id,
    section: bullet.section,
    content: bullet.content,
    status: bullet.status,
    helpful: bullet.helpful,
    harmful: bullet.harmful,
    ...(!!bullet.forgiven && { forgiven: bullet.forgiven }),
    origin: bullet.origin,
    locked: bullet.locked,
    ...(bullet.byPerson === (bullet.origin === 'learned') && { byPerson: bullet.byPerson }),
    ...(bullet.supersededBy && { supersededBy: bullet.supersededBy }),
    ...(conflictsWith.length > 0 && { conflictsWith: [...conflictsWith] }),
    sources: bullet.sources,
    metadata: bullet.metadata,
    createdAt: bullet.createdAt,
    updatedAt: bullet.updatedAt,
  };
}
