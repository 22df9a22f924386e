import type { ContentPart, ToolDefinition } from '@ace/core';

interface Part {
  type?: string;
  text?: string;
  refusal?: string;
}

export type Content = string | Part[] | null | undefined;

export const isSystem = ({ role }: { role?: string }): boolean => role === 'system' || role === 'developer';

export function partsOf(content: Content): ContentPart[] {
  if (!Array.isArray(content)) return content ? [content] : [];
  // Some compatible servers give a model's thinking as parts of its reply.
  return content
    .filter(({ type }) => type !== 'thinking' && type !== 'reasoning')
    .map(({ type = 'file', text, refusal }) => text ?? refusal ?? { file: type.replace(/^input_|_url$/, '') });
}

export function textOf(content: Content, separator: string = ''): string {
  return partsOf(content)
    .map((part) => (typeof part === 'string' ? part : `[file: ${part.file}]`))
    .join(separator);
}

/** The app's own verdict on a tool's result, if it has one. */
export type IsToolError = (output: string) => boolean | undefined;

export function toolOf(tool: WireTool): ToolDefinition {
  const { name = tool.type ?? 'tool', description, parameters } = tool.function ?? tool.custom ?? tool;
  return { name, description: description ?? undefined, parameters: parameters ?? undefined };
}

export interface WireTool {
  type?: string;
  name?: string;
  description?: string | null;
  parameters?: unknown;
  function?: WireTool;
  custom?: WireTool;
}
