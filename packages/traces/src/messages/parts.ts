import { entriesOf, type Invocation, resultOfInvocation } from '@ace/adapter-kit/codecs/ai-sdk';
import type { TranscriptEntry } from '@ace/core';
import * as z from 'zod';
import type { Messages, Notes } from '../conversation.ts';
import { type Fields, parse, unpacked } from '../fields.ts';
import { knownParts, type Part, partsSchema } from './known-parts.ts';

// Two shapes have `parts` in place of `content`. Both are put in the AI SDK's terms, for its codec.

const messageSchema = z.object({ role: z.string(), parts: partsSchema });
const invocationSchema = z.looseObject({ toolCallId: z.string('a tool part must have one'), toolName: z.string() });

const uiKinds = /^(?:text|file|reasoning(?:-file)?|step-start|source(?:-url|-document)?|dynamic-tool|tool-.+)$/;
const genAiKinds = /^(?:text|reasoning|blob|file|uri|(?:server_)?tool_call(?:_response)?)$/;

function invocationOf(part: Part): (Invocation & { toolName: string; input: unknown }) | undefined {
  if (!/^(?:tool-|dynamic-tool$)/.test(part.type)) return undefined;
  // AI SDK 4 nests it.
  const call = parse(invocationSchema, part.toolInvocation ?? { toolName: part.type.slice('tool-'.length), ...part });
  const isDenied = call.state === 'approval-responded' && Object(call.approval).approved === false;
  return {
    ...call,
    ...(isDenied && { state: 'output-denied' }),
    input: call.input ?? call.args ?? call.rawInput,
    result: call.output ?? call.result,
  };
}

/** An AI SDK UI message holds a whole tool loop, with each result inside its call. */
function readUiParts(role: string, parts: Part[]): TranscriptEntry[] {
  const steps: Part[][] = [[]];
  for (const part of parts) {
    const followsCall = part.type === 'text' && steps.at(-1)?.some(invocationOf);
    if (part.type === 'step-start' || followsCall) steps.push([]);
    if (part.type !== 'step-start') steps.at(-1)?.push(part);
  }
  return steps
    .filter((step) => step.length > 0)
    .flatMap((step) => {
      const calls = step.flatMap((part) => invocationOf(part) ?? []);
      const content = [
        ...step.filter((part) => !invocationOf(part)),
        ...calls.map(({ toolCallId, toolName, input }) => ({ type: 'tool-call', toolCallId, toolName, input })),
      ];
      const results = calls.flatMap(resultOfInvocation).map((result) => ({ role: 'tool' as const, ...result }));
      return [...entriesOf({ role, content }, 0), ...results];
    });
}

function fromGenAi(part: Part): Part {
  const { type, id: toolCallId, name: toolName } = part;
  if (type.endsWith('tool_call'))
    return { type: 'tool-call', toolCallId, toolName, input: unpacked(part.arguments ?? part.server_tool_call) };
  if (type.endsWith('_response')) {
    const value = part.response ?? part.result ?? part.server_tool_call_response;
    return { type: 'tool-result', toolCallId, output: { type: 'json', value } };
  }
  if (type === 'text' || type === 'reasoning') return { type, text: part.text };
  return { type: 'file', mediaType: part.mime_type ?? part.modality };
}

/** OpenTelemetry's GenAI messages. Instrumentations of Anthropic's client leave tool results in the user's. */
function readGenAiParts(role: string, parts: Part[]): TranscriptEntry[] {
  const isResult = ({ type }: Part): boolean => type.endsWith('_response');
  // An agent's span gives a whole tool loop as one message.
  const runs: Part[][] = [];
  for (const part of parts) {
    const last = runs.at(-1);
    if (last?.[0] && isResult(last[0]) === isResult(part)) last.push(part);
    else runs.push([part]);
  }
  return runs.flatMap((run) =>
    role === 'tool' && !run.some(isResult)
      ? { role, callId: '', output: run.map(({ text }) => text).join('\n') }
      : entriesOf({ role: run.some(isResult) ? 'tool' : role, content: run.map(fromGenAi) }, 0),
  );
}

export function readPartsMessage(message: Fields, notes: Notes): Messages {
  const { role: given, parts } = parse(messageSchema, message);
  const role = given === 'developer' ? 'system' : given;
  if (!parts.some((part) => 'content' in part || /tool_call|^blob$|^uri$/.test(part.type)))
    return { shape: 'AI SDK UI', entries: readUiParts(role, knownParts(parts, uiKinds, notes)) };
  const texts = parts.map((part) => ({ text: part.content, ...part }));
  return { shape: 'OpenTelemetry GenAI', entries: readGenAiParts(role, knownParts(texts, genAiKinds, notes)) };
}
