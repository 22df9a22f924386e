import type { Ace, Run, RunIdentity, Scope } from '@ace/core';
import type { MessageList } from '@mastra/core/agent';
import { conversationOf, repliesIn } from './conversation.ts';
import { type AceCallContext, type Call, identityOf } from './identity.ts';
import { rememberScope } from './recent-scopes.ts';
import { readStamp } from './stamp.ts';
import { type Reply, splitReplies } from './trajectory.ts';

export interface Started {
  run: Run;
  /** What other runs have already replied to the same message, as before a "regenerate". */
  earlier: Reply[];
  /** Opens the run again after it has ended as `waiting`. */
  resume(): Promise<Run>;
}

/** The run whose tool call this call takes up, after an approval, a suspension or a client-side tool. */
export function resumedRunId(messageList: MessageList): string | undefined {
  const replies = repliesIn(messageList);
  if (!splitReplies(replies).at(-1)?.calls.length) return undefined;
  return readStamp(replies.filter(({ content }) => content.parts.some(({ type }) => type === 'tool-invocation')));
}

export async function startRun(
  ace: Ace,
  settings: RunIdentity<AceCallContext>,
  call: Call & { messageList: MessageList },
  pinTo?: string,
): Promise<Started> {
  const { scope: given = [], ...identity } = identityOf(settings, call);
  // Resolved once: by a later step, a tool or another call may have changed the request context.
  let pending: Promise<Scope> | undefined;
  let scope: Scope | undefined;
  const resolveScope = async (context: AceCallContext): Promise<Scope> => {
    scope = typeof given === 'function' ? await given(context) : given;
    return scope;
  };
  const options = {
    ...conversationOf(call.messageList),
    ...identity,
    pinTo,
    scope: (context: AceCallContext) => (pending ??= resolveScope(context)),
  };
  const id = resumedRunId(call.messageList);
  const earlier = id === undefined ? splitReplies(repliesIn(call.messageList)) : [];
  const run = await ace.startRun({ ...options, id });
  if (scope) rememberScope(ace, run.id, scope);
  return { run, earlier, resume: () => ace.startRun({ ...options, id: run.id }) };
}
