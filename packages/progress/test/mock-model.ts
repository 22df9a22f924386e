export interface Call {
  name: string;
  input: object;
}

export interface Request {
  prompt: { role: string; content: string | { type: string; output?: { type: string; value: unknown } }[] }[];
  tools: { name: string; inputSchema: object }[];
}

export interface Result {
  text: string;
  isError: boolean;
}

export function resultsIn({ prompt }: Request): Result[] {
  return prompt
    .flatMap(({ content }) => (typeof content === 'string' ? [] : content))
    .flatMap(({ output }) => (output ? [output] : []))
    .map(({ type, value }) => ({
      text: typeof value === 'string' ? value : JSON.stringify(value),
      isError: type.startsWith('error'),
    }));
}

/** For the mock models of the AI SDK, which Mastra also takes. No call ends the run. */
export function generating(decide: (request: Request) => Call | undefined) {
  let count = 0;
  return async (request: unknown) => {
    const call = decide(request as Request);
    const toolCallId = `call-${++count}`;
    return {
      content: call
        ? [{ type: 'tool-call' as const, toolCallId, toolName: call.name, input: JSON.stringify(call.input) }]
        : [{ type: 'text' as const, text: 'Done.' }],
      finishReason: { unified: call ? ('tool-calls' as const) : ('stop' as const), raw: undefined },
      usage: {
        inputTokens: { total: 1, noCache: 1, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 1, text: 1, reasoning: 0 },
      },
      warnings: [],
    };
  };
}
