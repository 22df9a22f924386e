import { AceError } from '@ace/core';
import type { z } from 'zod';

export function unsupported(reason: string): AceError {
  const scope = 'Only Llama models with the SmolLM tokenizer are converted';
  const remedy = 'for any other, name a GGUF build, as in hf:owner/repo/file.gguf';
  return new AceError('unsupported-model', `This model cannot be converted: ${reason}. ${scope}; ${remedy}.`);
}

/** Reads a JSON file whose schema admits only what is converted faithfully. */
export function parseSupported<Value>(schema: z.ZodType<Value>, file: string, text: string | undefined): Value {
  if (text === undefined) throw unsupported(`it has no ${file}, or its name is misspelt`);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw unsupported(`${file} is not JSON`);
  }
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const fields = new Set(result.error.issues.map((issue) => issue.path.slice(0, 2).join('.')));
  throw unsupported(`${file} has an unsupported ${[...fields].slice(0, 3).join(', ') || 'layout'}`);
}
