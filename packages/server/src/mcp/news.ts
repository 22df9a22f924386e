import type { Ace, Playbook, Proposal, RunDetails, Scope } from '@ace/core';

/** More are of a session that nothing learns for, and each costs a query for every call. */
const maxAwaited = 20;

/** What has come of a run so far, or nothing while it waits to be learned from. */
export function outcomeOf({ learning, reflection, feedback }: RunDetails): string | undefined {
  if (learning.status === 'pending') return undefined;
  const latest = feedback.at(-1);
  const reason = latest?.reason ?? learning.reason;
  if (latest?.outcome === 'refused' || !reflection?.keyInsight)
    return `It taught nothing${reason ? `: ${reason}` : ''}.`;
  return `The lesson drawn from it is ${JSON.stringify(reflection.keyInsight)}${reason ? ` (${reason})` : ''}`;
}

const textOf = ({ operation }: Proposal): string | undefined => Object(operation).content;

/**
 * Learning and review end after the tool has answered, and a client shows its model no notification. So what came of an
 * agent's reports and lessons is told with the next answer that it gets.
 */
export class News {
  readonly #ace: Ace;
  readonly #scope: Scope;
  readonly #playbook: Playbook;
  readonly #userId: string;
  /** Each with the trouble that the agent has last been told of. */
  readonly #runs = new Map<string, string | undefined>();
  #lessons: { id: string; content: string }[] = [];

  constructor(ace: Ace, scope: Scope, userId: string) {
    this.#ace = ace;
    this.#scope = scope;
    this.#playbook = ace.playbook(scope);
    this.#userId = userId;
  }

  awaitRun(id: string): void {
    this.#runs.set(id, undefined);
    for (const old of [...this.#runs.keys()].slice(0, -maxAwaited)) this.#runs.delete(old);
  }

  awaitLesson(id: string, content: string): void {
    this.#lessons = [...this.#lessons.filter((each) => each.id !== id), { id, content }].slice(-maxAwaited);
  }

  /** Each piece is told once. */
  async take(): Promise<string[]> {
    return [...(await this.#ofRuns()), ...(await this.#ofLessons())];
  }

  async #ofRuns(): Promise<string[]> {
    const lines: string[] = [];
    for (const [id, told] of this.#runs) {
      const run = await this.#ace.runs.get(id, { scope: this.#scope });
      const [outcome, trouble] = [run && outcomeOf(run), run?.learning.reason];
      const news = outcome ?? (trouble && trouble !== told ? `It still waits: ${trouble}` : undefined);
      if (news) lines.push(`News of your report on ${JSON.stringify(run?.input?.slice(0, 80))}. ${news}`);
      if (run && !outcome) this.#runs.set(id, trouble);
      else this.#runs.delete(id);
      for (const proposal of outcome ? await this.#playbook.proposals({ userId: this.#userId }) : []) {
        const content = textOf(proposal);
        if (content && proposal.runIds.includes(id)) this.awaitLesson(proposal.id, content);
      }
    }
    return lines;
  }

  async #ofLessons(): Promise<string[]> {
    if (this.#lessons.length === 0) return [];
    const proposals = await this.#playbook.proposals({ userId: this.#userId, includeRejected: true });
    const statusOf = (id: string): string | undefined => proposals.find((each) => each.id === id)?.status;
    const settled = this.#lessons.filter(({ id }) => statusOf(id) !== 'waiting');
    if (settled.length === 0) return [];
    this.#lessons = this.#lessons.filter((lesson) => !settled.includes(lesson));
    const changes = (await this.#playbook.history({ limit: 100 })).flatMap((revision) => revision.changes);
    return settled.map(({ id, content }) => {
      const shared = changes.find(({ proposalId }) => proposalId === id)?.after.content;
      const wording = shared === content ? '' : `, as ${JSON.stringify(shared)}`;
      const gone = statusOf(id) === 'rejected' ? 'was rejected' : 'has given way to a newer one, or was dismissed';
      return `News of your lesson ${JSON.stringify(content)}: it ${shared ? `is now shared${wording}` : gone}.`;
    });
  }
}
