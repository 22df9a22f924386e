import { parseLoosely } from '@ace/core/adapter';

export type IsToolError = (output: string) => boolean;

/** OpenAI's tool results have no error flag. `Invalid tool_call` is how `runTools` answers an unknown tool. */
export function looksLikeError(output: string): boolean {
  if (/^\s*(\w*Error|error|ERROR|Invalid tool_call):/.test(output)) return true;
  const { error, isError } = Object(parseLoosely(output));
  return Boolean(error) || isError === true;
}
