import * as z from 'zod/mini';
import { numberIn } from '../playbook/adopt.ts';
import { validate } from '../validate.ts';
import { entriesOf, type Found, foreignCount, foreignTime, metadataOf } from './found.ts';
import type { ExportFile } from './types.ts';

const text = z.nullish(z.string());
const times = { created_at: foreignTime, updated_at: foreignTime };

const earlySkill = z.object({
  section: text,
  content: z.string(),
  helpful: foreignCount,
  harmful: foreignCount,
  status: z.nullish(z.enum(['active', 'invalid'])),
  justification: text,
  evidence: text,
  ...times,
});

const skillbookSchema = z.object({
  schema_version: z.literal(['2', 2], 'must be "2", the latest that can be read'),
  skills: entriesOf(
    z.object({
      section: text,
      keywords: z._default(z.array(z.string()), []),
      issue: z.string(),
      insight: text,
      active: z._default(z.boolean(), true),
      helpful_count: foreignCount,
      harmful_count: foreignCount,
      ...times,
    }),
  ),
});

/** Version 0 calls its entries `bullets`, and version 1 `skills`. */
export function readEarlyKayba(file: unknown, key: 'bullets' | 'skills'): Found {
  const skills = validate(z.object({ [key]: entriesOf(earlySkill) }), file, 'The Kayba skillbook')[key] ?? [];
  const bullets = skills.map(([id, skill]): Found['bullets'][number] => ({
    at: `${key}.${id}`,
    id,
    section: skill.section ?? undefined,
    content: skill.content,
    helpful: skill.helpful,
    harmful: skill.harmful,
    status: skill.status === 'invalid' ? 'retired' : 'active',
    metadata: metadataOf({ justification: skill.justification, evidence: skill.evidence }),
    createdAt: skill.created_at,
    updatedAt: skill.updated_at,
  }));
  return { bullets, skipped: [] };
}

export function readKayba(file: unknown): Found {
  const { skills } = validate(skillbookSchema, file, 'The Kayba skillbook');
  const bullets = skills.map(([id, { keywords, issue, insight, ...skill }]): Found['bullets'][number] => ({
    at: `skills.${id}`,
    id,
    // Its own sections are only `context` and `harness`. The topic is in the keywords.
    section: keywords[0] ?? skill.section ?? undefined,
    // The issue says when the insight applies, and Kayba puts both in its prompt.
    content: insight && insight !== issue ? `${issue}\n${insight}` : issue,
    helpful: skill.helpful_count,
    harmful: skill.harmful_count,
    status: skill.active ? 'active' : 'retired',
    metadata: keywords.length > 1 ? { keywords } : undefined,
    createdAt: skill.created_at,
    updatedAt: skill.updated_at,
  }));
  return { bullets, skipped: [] };
}

export function toKayba({ bullets }: ExportFile): object {
  const skills = bullets.map(({ id, section, content, status, helpful, harmful, createdAt, updatedAt }) => ({
    id,
    section: 'context',
    keywords: [section],
    issue: content,
    insight: content,
    occurrences: [],
    active: status === 'active',
    used_count: 0,
    helpful_count: helpful,
    harmful_count: harmful,
    neutral_count: 0,
    created_at: createdAt,
    updated_at: updatedAt,
  }));
  return {
    schema_version: '2',
    skills: Object.fromEntries(skills.map((skill) => [skill.id, skill])),
    sections: { context: skills.map(({ id }) => id) },
    next_id: skills.reduce((last, { id }) => Math.max(last, numberIn(id) ?? 0), 0),
    similarity_decisions: {},
  };
}
