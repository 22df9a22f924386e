import * as z from 'zod/mini';
import { validate } from '../validate.ts';
import { activeBySection, activeIn, type Found, foreignCount, foreignTime, lastChangeOf, metadataOf } from './found.ts';
import type { ExportedBullet, ExportFile } from './types.ts';

const memorySchema = z.object({
  id: z.nullish(z.string()),
  content: z.string(),
  memory_type: z.nullish(z.string()),
  namespace: z.nullish(z.string()),
  error_pattern: z.nullish(z.string()),
  metadata: z.nullish(z.record(z.string(), z.unknown())),
  bullet_helpful: foreignCount,
  bullet_harmful: foreignCount,
  created_at: foreignTime,
  updated_at: foreignTime,
});

/** The records of an export or the entries of a seed playbook, each with its place in the file. */
export function readAegis(records: [at: string, record: unknown][]): Found {
  const found: Found = { bullets: [], skipped: [] };
  for (const [at, record] of records) {
    const memory = validate(memorySchema, record, `The Aegis memory at ${at}`);
    // An export also holds progress notes and facts about single users, which must not reach every user's prompt.
    if (!['strategy', 'reflection'].includes(memory.memory_type ?? 'strategy')) {
      found.skipped.push({ at, reason: 'a memory that is neither a strategy nor a reflection' });
      continue;
    }
    const { category, ...metadata } = memory.metadata ?? {};
    found.bullets.push({
      at,
      id: memory.id ?? undefined,
      section: typeof category === 'string' ? category : (memory.namespace ?? undefined),
      content: memory.content,
      helpful: memory.bullet_helpful,
      harmful: memory.bullet_harmful,
      metadata: metadataOf({ error_pattern: memory.error_pattern, ...metadata }),
      createdAt: memory.created_at,
      updatedAt: memory.updated_at,
    });
  }
  return found;
}

function entryOf({ content, section, metadata }: ExportedBullet): object {
  return { content, memory_type: 'strategy', namespace: 'default', metadata: { ...metadata, category: section } };
}

/** One JSON document, since Aegis's own import takes any file that starts with `{` for one. */
export function toAegis(file: ExportFile): object {
  const memories = activeIn(file).map((bullet) => ({
    id: bullet.id,
    ...entryOf(bullet),
    user_id: null,
    agent_id: null,
    scope: 'global',
    created_at: bullet.createdAt,
    updated_at: bullet.updatedAt,
    bullet_helpful: bullet.helpful,
    bullet_harmful: bullet.harmful,
  }));
  return { memories, stats: { total_exported: memories.length, format: 'json', namespaces: ['default'], agents: [] } };
}

export function toAegisSeed(file: ExportFile): object {
  const metadata = {
    version: '1.0.0',
    name: file.name,
    description: 'Lessons from earlier feedback',
    created_at: lastChangeOf(file).slice(0, 10),
    categories: [...activeBySection(file).keys()],
  };
  return { metadata, entries: activeIn(file).map(entryOf) };
}
