import type { TranscriptEntry } from '@ace/core';
import type { Messages, Notes } from '../conversation.ts';
import { asText, fieldsIn, isBlank } from '../fields.ts';
import { messagesOfReply, messagesOfRequest, readCall, toolsIn } from '../messages/payloads.ts';
import { withToolSpans } from './tool-spans.ts';
import type { Span } from './types.ts';

/** A model call's request and reply, and how it follows from the calls before it. */
interface Thread extends Messages {
  /** What the user has said, by which a later call is known to go on from this one. */
  asked: string[];
  /** Of the request, without system text. */
  length: number;
  isAnswered: boolean;
  /** How many entries earlier turns, which have traces of their own, left in the first request. */
  replayed: number;
  calls: number;
}

const textOf = (entry: TranscriptEntry | undefined): string =>
  entry && entry.role !== 'tool' ? entry.parts.map(asText).join('') : '';

function threadOf(span: Span, request: unknown[], notes: Notes): Thread {
  const { entries: all, tools, requestLength } = readCall(request, span.output, notes);
  const entries = all.slice(0, requestLength);
  return {
    entries: all,
    tools: toolsIn(span.tools ?? fieldsIn(span.input).tools) ?? tools,
    asked: entries.filter(({ role }) => role === 'user').map(textOf),
    length: entries.filter(({ role }) => role !== 'system').length,
    isAnswered: all.length > requestLength,
    replayed: entries.findLastIndex(({ role }) => role === 'user'),
    calls: 1,
  };
}

/** A call that got no reply is tried again as it was. */
const goesOn = (call: Thread, { asked, length, isAnswered }: Thread): boolean =>
  call.length >= length + Number(isAnswered) && asked.every((text, index) => call.asked[index] === text);

/** Each exchange as its last call has it, since that call's request holds all the earlier ones. */
function threadsOf(spans: Span[], notes: Notes): Thread[] {
  const threads: Thread[] = [];
  for (const span of spans) {
    const request = messagesOfRequest(span.input);
    if (!request) {
      notes.unknown('model call', span.name ?? span.id);
      continue;
    }
    const call = threadOf(span, request, notes);
    // Where the server holds the conversation, a request has only the tools' results.
    const isHeld = call.asked.length === 0 && call.length > 0;
    const earlier = threads.findLast((thread) => isHeld || goesOn(call, thread));
    if (!earlier) {
      threads.push(call);
      continue;
    }
    // A further "user" may be the app, asking for a title, so the exchange before it stays a candidate.
    if (call.asked.length <= earlier.asked.length) threads.splice(threads.indexOf(earlier), 1);
    const entries = [...earlier.entries, ...call.entries.filter(({ role }) => role !== 'system')];
    threads.push({
      ...call,
      ...(isHeld && { asked: earlier.asked, entries }),
      replayed: earlier.replayed,
      calls: earlier.calls + 1,
    });
  }
  return threads;
}

/** The one that gave the trace's own output, or else the longest, and of those the last. */
function mainOf(threads: Thread[], root: Span | undefined): Thread | undefined {
  const last = messagesOfReply(root?.output).at(-1);
  const outputs = [asText(last), asText(Object(last).content)];
  const rank = ({ entries, length, isAnswered }: Thread): number => {
    const answer = isAnswered ? JSON.stringify(textOf(entries.at(-1))).slice(1, -1) : '';
    // A guard's "ok" is in many an answer, so the longest match wins.
    return (outputs.some((output) => output.includes(answer)) ? answer.length * 1e6 : 0) + length + Number(isAnswered);
  };
  return threads.toSorted((a, b) => rank(a) - rank(b)).at(-1);
}

/** The conversation in a trace's spans, which are in the order of their start. */
export function messagesOfTrace(spans: Span[], notes: Notes): Messages | undefined {
  const byId = new Map(spans.map((span) => [span.id, span]));
  const above = (span: Span): Span[] => {
    const found = new Set<Span>();
    for (let next = byId.get(span.parentId ?? ''); next && !found.has(next); next = byId.get(next.parentId ?? ''))
      found.add(next);
    return [...found];
  };
  // What runs inside a tool is another agent's work, of which this one sees the result.
  const own = spans.filter((span) => span.kind && !above(span).some(({ kind }) => kind === 'tool'));
  const logged = own.filter(({ kind, input }) => kind === 'model' && !isBlank(input));
  // One call can appear twice, as a framework's span around its client's.
  const wrappers = new Set(logged.flatMap(above));
  const root = spans
    .filter(({ input, kind }) => kind !== 'tool' && !isBlank(input))
    .toSorted((a, b) => above(a).length - above(b).length)[0];

  const calls = logged.filter((span) => !wrappers.has(span));
  const fromRoot = (): Thread | undefined => {
    const request =
      root && !root.kind && (messagesOfRequest(root.input) ?? [{ role: 'user', content: asText(root.input) }]);
    return root && request ? threadOf(root, request, notes) : undefined;
  };
  const main = mainOf(threadsOf(calls, notes), root) ?? fromRoot();
  if (!main) return undefined;
  for (let call = main.calls; call < calls.length; call++)
    notes.leftOut("a model call is no part of its trace's conversation");
  return {
    tools: main.tools,
    entries: withToolSpans(
      main.entries,
      Math.max(main.replayed, 0),
      own.filter(({ kind }) => kind === 'tool'),
      notes,
    ),
  };
}
