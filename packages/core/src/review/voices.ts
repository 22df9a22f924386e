import { userKeyOf } from '../digest.ts';
import type { Scope } from '../playbook/types.ts';
import { speakerOf } from '../runs/speaker.ts';
import type { Redact } from '../runs/types.ts';
import { placeholdersIn } from '../safety/redactor.ts';
import { Testimony } from '../safety/testimony.ts';
import type { Settings } from '../settings.ts';
import type { Runs } from '../store/runs.ts';
import type { Tenancy } from '../store/tenancy.ts';
import type { Teacher } from '../store/traces.ts';
import { anonymousKey, type Voice } from './teaching.ts';

interface Parts {
  runs: Runs;
  tenancy: Tenancy;
  redact: Redact;
  settings: Pick<Settings, 'minSupport'>;
}

/** The voice of some runs, which all have one speaker. */
export interface RunsVoice extends Voice {
  testimony: Testimony;
  /** Why a text that needs no support must not be shared all the same. */
  holdsFor(content: string): Promise<string[]>;
}

export const supportNeededBy = ({ minSupport }: Parts['settings']): number => minSupport ?? 2;

/** Enough to tell the words that every user's runs hold, such as the app's name. */
const comparedRuns = 20;

const unscopedFlag =
  "its run named no scope, and may be a tenant's. Pass the run's `scope`, or `scope: []` for the root";

/** Runs with equal keys may be curated together. */
export const voiceKeyOf = (run: Teacher): string =>
  JSON.stringify([speakerOf(run), run.isUnscoped, run.mayHaveUser, run.mayBelongTo !== undefined]);

/** All but the agent's own instructions and answers. */
const broughtBy = ({ input, followUp, history = [], steps = [] }: Teacher): unknown[] => [
  input,
  followUp,
  ...history.map(({ role, text, toolCalls }) => (role === 'user' ? text : toolCalls)),
  ...steps.filter(({ type }) => type === 'tool'),
];

export async function voiceOf(parts: Parts, scope: Scope, runs: Teacher[]): Promise<RunsVoice> {
  const { tenancy, settings } = parts;
  const [first = { id: '' }] = runs;
  const { isTrusted, userIds } = speakerOf(first);
  const [userId] = userIds;
  const testimony = new Testimony(runs);
  // A scope that has gone missing, as in a sub-agent's call, must not show one tenant's text to all the others.
  const mayBeTenants = first.mayBelongTo !== undefined || (!!first.isUnscoped && (await tenancy.hasScopedRuns()));
  const flags = mayBeTenants ? [unscopedFlag] : [];
  // Where others are named, or support is asked for, a run with no user is a visitor's and not the app's own.
  const isUsers =
    userId !== undefined || !!first.mayHaveUser || (settings.minSupport ?? 1) > 1 || (await tenancy.hasUsers());

  if (isUsers && !isTrusted) {
    if (userIds.length > 1) flags.push('it holds the words of more than one user');
    const userKey = userId === undefined ? anonymousKey : userKeyOf(userId);
    const supportNeeded = supportNeededBy(settings);
    return { userKey, supportNeeded, flags, isServable: userId !== undefined, testimony, holdsFor: async () => [] };
  }

  async function holdsFor(content: string): Promise<string[]> {
    // Staff's addresses are stored as they are, and the user's as placeholders.
    const addresses = isTrusted ? placeholdersIn(parts.redact(content)) : [];
    const brought = addresses.length > 0 ? JSON.stringify(runs.map(broughtBy)) : '';
    if (addresses.some((each) => brought.includes(each))) return ["it holds an address from its user's conversation"];
    const terms = isUsers ? testimony.privateIn(content, { wholeErrors: testimony.trusted === '' }) : [];
    if (terms.length === 0) return [];
    const latest = await parts.runs.list({ scope, limit: comparedRuns });
    const others = latest.filter((run) => run.userId !== undefined && !userIds.includes(run.userId));
    const unconfirmed = others.reduce(
      (left, run) => (left.length > 0 ? new Testimony([run]).unseen(left) : left),
      terms,
    );
    if (unconfirmed.length === 0) return [];
    return testimony.privateIn(content, { wholeErrors: false }).some((term) => unconfirmed.includes(term))
      ? ["it holds a name, a number or an address that only one user's run holds"]
      : ["it repeats words of a tool's error that only one user's run holds, and they may describe that user"];
  }
  return { supportNeeded: 0, flags, testimony, holdsFor };
}
