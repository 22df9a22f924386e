import type { Outcome, Step } from '@ace/core';
import { parseLoosely } from '@ace/core/adapter';
import { finishReasonOf, usageOf } from './finish.ts';
import type { Finish, ReplyPart } from './protocol.ts';
import { errorText, type ToolCall, type ToolResult, toolSteps } from './tool-steps.ts';

export function modelStepId(step: number): string {
  return `model-${step}`;
}

/** What one model call has said so far. */
export class Reply {
  text = '';
  hasError = false;
  readonly calls: ToolCall[] = [];
  /** Of the tools that the provider ran itself. */
  readonly #results: ToolResult[] = [];

  get isEmpty(): boolean {
    return this.text === '' && this.calls.length === 0;
  }

  add(part: ReplyPart): void {
    const { type, toolCallId, toolName, input } = part;
    if (type === 'text' || type === 'text-delta') this.text += part.text ?? part.delta ?? '';
    if (type === 'error') this.hasError = true;
    if (type === 'tool-call')
      this.calls.push({ toolCallId, toolName, input: typeof input === 'string' ? parseLoosely(input) : input });
    if (type === 'tool-result' && !part.preliminary) {
      const result = part.isError ? { error: errorText(part.result) } : { output: part.result };
      this.#results.push({ toolCallId, toolName, ...result });
    }
  }

  steps(step: number, finish?: Finish): Step[] {
    const toolCalls = this.calls.map(({ toolName, input }) => ({ name: toolName ?? '', input }));
    return [
      {
        type: 'model',
        id: modelStepId(step),
        ...(this.text !== '' && { text: this.text }),
        ...(toolCalls.length > 0 && { toolCalls }),
        ...(finish && { usage: usageOf(finish) }),
      },
      ...toolSteps(step, this.calls, this.#results),
    ];
  }

  outcome(finish: Finish): Outcome {
    const reason = finishReasonOf(finish);
    if (this.hasError || reason === 'error') return 'failed';
    // Some providers say `stop` on a tool call, so the reason cannot tell.
    const answered = new Set(this.#results.map(({ toolCallId }) => toolCallId));
    if (this.calls.some(({ toolCallId }) => !answered.has(toolCallId))) return 'waiting';
    return reason === 'length' || reason === 'content-filter' || reason === 'interrupted' ? 'cut-off' : 'completed';
  }
}
