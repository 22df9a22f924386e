import { appendFile } from 'node:fs/promises';
import type { MastraDBMessage, ToolsInput } from '@mastra/core/agent';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';

const labelSchema = z.object({ food: z.string(), days: z.number(), useBy: z.string() });
export type Label = z.output<typeof labelSchema>;

/** The printer's spool is a file with one label a line. */
export function labelPrinter(spool: string): ToolsInput[string] {
  return createTool({
    id: 'print_label',
    description: 'Prints a use-by label.',
    inputSchema: z.object({ food: z.string(), days: z.int().min(1).max(365).describe('How many days it keeps') }),
    outputSchema: labelSchema,
    async execute({ food, days }) {
      const date = new Date();
      date.setDate(date.getDate() + days);
      const label = { food, days, useBy: date.toDateString() };
      await appendFile(spool, `${JSON.stringify(label)}\n`);
      return label;
    },
  });
}

/** The last label that was printed since the cook spoke. */
export function labelIn(messages: MastraDBMessage[]): Label | undefined {
  return messages
    .slice(messages.findLastIndex(({ role }) => role === 'user') + 1)
    .flatMap(({ content }) => content.parts)
    .map((part) =>
      part.type === 'tool-invocation' ? labelSchema.safeParse(part.toolInvocation.result).data : undefined,
    )
    .findLast(Boolean);
}
