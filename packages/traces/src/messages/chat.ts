import * as aiSdk from '@ace/adapter-kit/codecs/ai-sdk';
import * as anthropic from '@ace/adapter-kit/codecs/anthropic';
import * as openAi from '@ace/adapter-kit/codecs/openai-chat';
import { toolOf } from '@ace/adapter-kit/codecs/openai-content';
import type { TranscriptEntry } from '@ace/core';
import * as z from 'zod';
import type { Messages, Notes } from '../conversation.ts';
import { asText, type Fields, isFields, parse } from '../fields.ts';
import { contentSchema, knownParts, type Part, partsSchema } from './known-parts.ts';

const id = z.union([z.string(), z.number().transform(String)]).nullish();
const named = z.looseObject({ name: z.string('a tool call must have a name').min(1, 'a tool call must have a name') });

/** Tracers write a call without the `function` around it, some with LangChain's `args`. */
const callSchema = z.preprocess(
  (call) =>
    isFields(call) && !call.function && !call.custom
      ? { id: call.id, function: { name: call.name, arguments: call.arguments ?? call.args } }
      : call,
  z.object({ id, function: named.optional(), custom: named.optional() }),
);

const messageSchema = z.object({
  role: z.string(),
  content: contentSchema,
  refusal: z.string().nullish(),
  tool_calls: z.array(callSchema).nullish(),
  function_call: named.nullish(),
  tool_call_id: id,
  is_error: z.boolean().nullish(),
  status: z.unknown().optional(),
});

type Message = z.output<typeof messageSchema>;

function readOpenAi({ content, refusal, is_error: isError, status, ...message }: Message): TranscriptEntry[] {
  const said = refusal ? [...content, { type: 'text', text: refusal }] : content;
  return [
    openAi.entryOf(
      { ...message, content: said } as openAi.Message,
      0,
      () => isError ?? (status === 'error' || undefined),
    ),
  ];
}

function readAnthropic({ role, content }: Message): TranscriptEntry[] {
  // Some logs give results the role `tool`. A tool that Anthropic ran has its result inside the reply.
  const entries = anthropic.entriesOf({ role: role === 'developer' ? 'system' : role, content }, 0);
  const hosted = role === 'assistant' ? anthropic.resultsOf(content) : [];
  return [...entries, ...hosted.map((result) => ({ role: 'tool' as const, ...result }))];
}

/** AI SDK 4 says `args` and `result`, and a tool's own output has no wrapper. */
function asCurrentPart(part: Part): Part {
  if (part.type === 'tool-call') return { ...part, input: part.input ?? part.args };
  const isWrapped = /^(?:(?:error-)?(?:text|json)|content|execution-denied)$/.test(Object(part.output).type);
  if (part.type !== 'tool-result' || isWrapped) return part;
  return { ...part, output: { type: part.isError ? 'error-json' : 'json', value: part.output ?? part.result } };
}

const readAiSdk = ({ role, content }: Message): TranscriptEntry[] =>
  aiSdk.entriesOf({ role: role === 'developer' ? 'system' : role, content: content.map(asCurrentPart) }, 0);

const chat = {
  shape: 'OpenAI chat',
  read: readOpenAi,
  kinds: /^(?:text|refusal|image_url|input_audio|file|thinking|reasoning)$/,
};

const dialects = [
  chat,
  {
    shape: 'Anthropic',
    read: readAnthropic,
    kinds: /^(?:text|image|document|container_upload|(?:redacted_)?thinking|(?:\w+_)?tool_(?:use|result))$/,
  },
  {
    shape: 'AI SDK',
    read: readAiSdk,
    kinds: /^(?:text|image|file|reasoning(?:-file)?|tool-(?:call|result|approval-request|approval-response))$/,
  },
  {
    shape: 'OpenAI Responses',
    read: readOpenAi,
    kinds: /^(?:(?:input_|output_)?text|refusal|input_(?:image|file|audio))$/,
  },
];

const knownCount = (parts: Part[], kinds: RegExp): number => parts.filter(({ type }) => kinds.test(type)).length;

const dialectOf = (parts: Part[]): typeof chat =>
  dialects.reduce((best, each) => (knownCount(parts, each.kinds) > knownCount(parts, best.kinds) ? each : best));

/** A tool's result may be any JSON, even a list of things that have a `type`. */
function resultContentOf(content: unknown): unknown {
  const parts = partsSchema.safeParse(content).data;
  return parts && knownCount(parts, dialectOf(parts).kinds) > 0 ? parts : asText(content ?? '');
}

/** A message with a role and content. The kinds of its parts tell whose shape it has. */
export function readChatMessage(given: Fields, notes: Notes): Messages {
  const isResult = given.role === 'tool';
  // Langfuse's handler for LangChain lists the tools' definitions as messages.
  if (isResult && Object(given.content).function?.name) return { entries: [], tools: [toolOf(Object(given.content))] };
  const message = parse(messageSchema, isResult ? { ...given, content: resultContentOf(given.content) } : given);
  const hasCalls = Boolean(message.tool_calls?.length || message.function_call);
  // LangChain keeps a call both as a part and in `tool_calls`.
  const parts = message.content.filter(({ type }) => !hasCalls || !/^tool_(?:use|call)$/.test(type));
  const dialect = hasCalls ? chat : dialectOf(parts);
  const content = knownParts(parts, dialect.kinds, notes);
  const isPlainResult = isResult && !content.some(({ type }) => /tool.(?:result|approval)/.test(type));
  const entries = (isPlainResult ? chat : dialect).read({ ...message, content });
  return { entries, shape: dialect === chat && !hasCalls ? undefined : dialect.shape };
}
