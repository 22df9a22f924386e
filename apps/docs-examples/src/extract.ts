import { fromMarkdown } from 'mdast-util-from-markdown';

type Root = ReturnType<typeof fromMarkdown>;
type Node = Root | Root['children'][number];

export interface Example {
  /** The line of the opening fence, from 1. */
  line: number;
  code: string;
}

export const extract = (markdown: string): Example[] => examplesIn(fromMarkdown(markdown));

function examplesIn(node: Node): Example[] {
  if ('children' in node) return node.children.flatMap(examplesIn);
  if (node.type !== 'code' || (node.lang !== 'ts' && node.lang !== 'typescript')) return [];
  return [{ line: node.position?.start.line ?? 0, code: node.value }];
}
