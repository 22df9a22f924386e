import * as z from 'zod';
import type { Notes } from '../conversation.ts';
import { invalid, quoted } from '../fields.ts';

export const partsSchema = z.array(z.looseObject({ type: z.string('a part must have a type') }));

export const contentSchema = z.preprocess(
  (content) => (typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])),
  z.array(partsSchema.element, 'must be text or a list of parts'),
);

export type Part = z.output<typeof partsSchema>[number];

/** The fields without which a codec would read a part as empty. */
const needs: [RegExp, ...string[]][] = [
  [/^(?:input_|output_)?text$/, 'text'],
  [/tool_use$/, 'id', 'name'],
  [/tool_result$/, 'tool_use_id'],
  [/^tool-call$/, 'toolCallId', 'toolName'],
  [/^tool-result$/, 'toolCallId'],
];

/** The codecs pass over a part that they do not know, as an adapter must. A reader names it. */
export function knownParts(parts: Part[], kinds: RegExp, notes: Notes): Part[] {
  return parts.filter((part) => {
    if (!kinds.test(part.type)) return notes.unknown('part', part.type);
    const [, ...names] = needs.find(([kind]) => kind.test(part.type)) ?? [];
    const lacking = names.find((name) => typeof part[name] !== 'string');
    if (lacking) throw invalid(`its ${quoted(part.type)} part has no \`${lacking}\``);
    return true;
  });
}
