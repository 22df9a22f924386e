import { causesOf, causesTaught } from '../failures/causes.ts';
import type { Chain } from '../playbook/chain.ts';
import { profileOf } from '../playbook/compare.ts';
import { nonAnswerIn } from '../playbook/non-answers.ts';
import { entryProfile } from '../playbook/state.ts';
import { escapeLine } from '../playbook/text.ts';
import type { Bullet, Entry, Scope } from '../playbook/types.ts';
import { coverage } from '../review/likeness.ts';
import { promptTokensOf } from '../roles/output-room.ts';
import type { PromptInputs, PromptSet } from '../roles/prompts/types.ts';
import { breakIn } from '../roles/replies.ts';
import type { Roles } from '../roles/roles.ts';
import { hasSucceeded } from '../runs/feedback.ts';
import { hasWords, heardOf, isDemonstration, speakerKindOf } from '../runs/speaker.ts';
import type { Reflection, RunRecord, TrialRecord } from '../runs/types.ts';
import { callsOf, exchangeWith, failedCallsOf } from '../runs/whole-run.ts';
import { takeWithin } from '../search/ranking.ts';
import type { Retrieval } from '../search/retrieval.ts';
import type { Settings } from '../settings.ts';
import type { PlaybookCache } from '../store/playbook-cache.ts';
import { type Contrast, type ContrastParts, contrastFor, mayBeShownWith } from '../trials/contrast.ts';
import type { KnownRuns } from '../trials/known-runs.ts';
import { outdates, standardOf } from '../trials/standard.ts';

type ReflectorInput = PromptInputs['reflector'];

const maxBulletTokens = 2000;
const maxLockedTokens = 1000;

type Beside = Partial<Contrast> & Pick<ReflectorInput, 'earlier' | 'successfulCalls'>;

const linesByBlock = new WeakMap<object, Set<string>>();

/** Whether the run was shown the bullet as it reads now. A vote on older wording would be a vote on another rule. */
export function wasShown(chain: Chain, { block }: RunRecord, id: string): boolean {
  const entry = block?.bulletIds.includes(id) ? chain.find(id) : undefined;
  if (!block || !entry) return false;
  const lines = linesByBlock.get(block) ?? new Set(block.text.split('\n'));
  linesByBlock.set(block, lines);
  return lines.has(`- ${escapeLine(entry.content)}`);
}

/** A bullet has not helped in a failure that it concerned. Where nobody said what went wrong, the task shows that. */
export function mayHaveHelped(run: RunRecord, entry: Entry, passScore: number): boolean {
  const feedback = heardOf(run);
  if (feedback.length === 0 || hasSucceeded({ ...run, feedback }, passScore)) return true;
  const comments = feedback.flatMap(({ comment }) => comment ?? []);
  const subject = [...(comments.length > 0 ? comments : [run.input?.slice(0, 2000)]), run.reflection?.keyInsight];
  return coverage(entryProfile(entry), profileOf(subject.join('\n'))) === 0;
}

interface Parts extends ContrastParts {
  cache: PlaybookCache;
  retrieval: Retrieval;
  prompts: PromptSet;
  rolesFor(scope: Scope): Roles;
  /** For the calls that are part of a lesson's trial. */
  trialRolesFor(scope: Scope): Roles;
  settings: Pick<Settings, 'passScore' | 'minSupport'>;
}

/** Puts a run to the Reflector, with the bullets that bear on it. */
export class Reflector {
  readonly #parts: Parts;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  canReflectOn(run: RunRecord, beside: Beside = {}): boolean {
    return this.#parts.prompts.canReflectOn?.({ ...this.#inputOf(run), ...beside }) ?? true;
  }

  /** Only a failure is shown other runs. The compact prompts can use no more of one than the order of its calls. */
  async contrastFor(run: RunRecord, known: KnownRuns): Promise<(Contrast & Beside) | undefined> {
    const hasTools = !!run.tools?.length || callsOf(run).length > 0;
    if (this.#inputOf(run).succeeded || !(this.#parts.prompts.rewritesLessons || hasTools)) return undefined;
    const contrast = await contrastFor(this.#parts, known, run);
    const { successId } = run.imported ?? {};
    const success = successId === undefined || contrast.success?.isSameTask ? undefined : await known.read(successId);
    const standard = standardOf(run, this.#parts.settings.passScore);
    if (!success || !this.#inputOf(success.run).succeeded) return contrast;
    if (standard?.kind === 'correction' && outdates({ run, standard }, success)) return contrast;
    const mayBeShown = await mayBeShownWith(this.#parts, run);
    // Of another user's run, the names of the app's tools are all that holds nothing of theirs.
    if (!mayBeShown(run) || !mayBeShown(success.run))
      return { ...contrast, successfulCalls: callsOf(success.run).map(({ name }) => name) };
    const shownRunIds = [...new Set([...contrast.shownRunIds, success.run.id])];
    return { ...contrast, success: { run: success.run, isSameTask: false }, shownRunIds };
  }

  /** The exchange that its lesson is about. In an imported conversation, that may lie before the last. */
  exchangeOf(run: RunRecord): RunRecord {
    if (!run.imported || run.feedback.some(hasWords)) return run;
    const call = causesTaught(run, causesOf(run, this.#parts.settings.passScore))[0]?.call;
    return call ? exchangeWith(run, call) : run;
  }

  /** About how long its prompt is. */
  tokensFor(run: RunRecord): number {
    return promptTokensOf({ role: 'reflector', ...this.#parts.prompts.prompts.reflector(this.#inputOf(run)) });
  }

  async reflectOn(run: RunRecord, { shownRunIds = [], ...beside }: Beside = {}): Promise<Reflection> {
    const bullets = await this.#relevantBullets(run);
    const input = { ...this.#inputOf(run), bullets, locked: await this.#lockedBullets(run, bullets) };
    const reflection = await this.#parts
      .rolesFor(run.scope)
      .reflect({ ...input, ...beside, success: beside.success ?? input.success });
    return { ...reflection, ...(shownRunIds.length > 0 && { shownRunIds }) };
  }

  /** A better lesson than one that failed its trial. It is shown no bullets, so it can copy from none. */
  async rewrite(run: RunRecord, { content, after }: TrialRecord, isHarmful: boolean): Promise<string> {
    const earlier = isHarmful ? { status: 'harmful' as const } : { status: 'failed' as const, answer: after };
    const input = { ...this.#inputOf(run), earlier: { lesson: content, ...earlier } };
    return this.#parts.trialRolesFor(run.scope).rewrite(input);
  }

  restate(run: RunRecord): Promise<string> {
    return this.#parts.trialRolesFor(run.scope).restate(this.#inputOf(run));
  }

  /** Why a lesson from this run cannot be trusted, if it cannot. `success` is the one that it was shown. */
  faultIn(lesson: string, run: RunRecord, success?: RunRecord): string | undefined {
    const said = run.feedback.flatMap(({ comment }) => comment ?? []);
    const errors = failedCallsOf(run).map(({ error }) => String(error));
    return (
      nonAnswerIn(lesson) ??
      breakIn(lesson, [...said, ...errors]) ??
      this.#parts.prompts.checkLesson?.(lesson, {
        ...this.#inputOf(run),
        ...(success && { success: { run: success, isSameTask: true } }),
      })
    );
  }

  #inputOf(run: RunRecord): ReflectorInput {
    const feedback = heardOf(run);
    const succeeded = hasSucceeded({ ...run, feedback }, this.#parts.settings.passScore);
    const speaker = speakerKindOf(run);
    const success = isDemonstration(run) ? { run, isSameTask: true } : undefined;
    // What staff teach is shared, so the user's own lessons stay out of it.
    const ownLessons = speaker === 'staff' ? undefined : run.ownLessons;
    const causes = run.imported?.chosenFor ? causesOf(run, this.#parts.settings.passScore) : [];
    const focus = causes.find(({ key }) => key === run.imported?.chosenFor)?.call;
    const view = { ...run, feedback, ownLessons };
    return { run: view, feedback, succeeded, speaker, success, focus, bullets: [] };
  }

  async #lockedBullets({ scope }: RunRecord, shown: Bullet[]): Promise<Bullet[]> {
    const { cache, retrieval, prompts } = this.#parts;
    if (prompts.reflectorBullets === 0) return [];
    const chain = await cache.fresh(scope);
    const locked = retrieval.visible(chain).filter(({ id, locked }) => locked && !shown.some((each) => each.id === id));
    return takeWithin(locked, { maxTokens: maxLockedTokens }).map((entry) => chain.bullet(entry));
  }

  async #relevantBullets(run: RunRecord): Promise<Bullet[]> {
    const { cache, retrieval, prompts } = this.#parts;
    const maxBullets = prompts.reflectorBullets;
    const shownIds = run.block?.bulletIds ?? [];
    if (maxBullets === 0 || shownIds.length === 0) return [];
    const chain = await cache.fresh(run.scope);
    const remarks = heardOf(run).map(({ comment }) => comment ?? '');
    const query = [run.input, run.output?.slice(0, 600), ...remarks].join('\n');
    const [ranked = []] = shownIds.length > maxBullets ? await retrieval.rank(chain, [query]) : [];
    const shown = new Set(shownIds);
    const candidates = [
      ...new Set([...ranked.map(({ id }) => id).filter((id) => shown.has(id)), ...shownIds.toReversed()]),
    ]
      .slice(0, maxBullets * 2)
      .filter((id) => wasShown(chain, run, id))
      .map((id) => chain.find(id) as Entry);
    return takeWithin(candidates, { maxBullets, maxTokens: maxBulletTokens }).map((entry) => chain.bullet(entry));
  }
}
