import type { Ace, RunDetails, Scope } from '@ace/core';

/** More are of a session that nothing learns for, and each costs a query for every call. */
const maxAwaited = 20;

/** What has come of a run so far, or nothing while it waits to be learned from. */
export function outcomeOf({ learning, reflection, feedback }: RunDetails): string | undefined {
  if (learning.status === 'pending') return undefined;
  const latest = feedback.at(-1);
  const lesson = reflection?.keyInsight ? `The lesson drawn from it: ${JSON.stringify(reflection.keyInsight)}. ` : '';
  const reason = latest?.reason ?? learning.reason;
  if (latest?.outcome === 'refused' || !lesson) return `It taught nothing${reason ? `: ${reason}` : ''}.`;
  return `${lesson}${reason ? `Outcome: ${reason}.` : ''}`.trim();
}

/**
 * Learning and review end after the tool has answered, and a client shows its model no notification. So what came of an
 * agent's reports and lessons is told with the next answer that it gets.
 */
export class News {
  readonly #ace: Ace;
  readonly #scope: Scope;
  readonly #userId: string;
  #runIds: string[] = [];
  #lessons: { id: string; content: string }[] = [];

  constructor(ace: Ace, scope: Scope, userId: string) {
    this.#ace = ace;
    this.#scope = scope;
    this.#userId = userId;
  }

  awaitRun(id: string): void {
    this.#runIds = [...new Set([...this.#runIds, id])].slice(-maxAwaited);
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
    for (const id of this.#runIds) {
      const run = await this.#ace.runs.get(id, { scope: this.#scope });
      const outcome = run && outcomeOf(run);
      if (outcome) lines.push(`News of run ${id}. ${outcome}`);
      if (outcome || !run) this.#runIds = this.#runIds.filter((each) => each !== id);
    }
    return lines;
  }

  async #ofLessons(): Promise<string[]> {
    if (this.#lessons.length === 0) return [];
    const playbook = this.#ace.playbook(this.#scope);
    const proposals = await playbook.proposals({ userId: this.#userId, includeRejected: true });
    const statusOf = (id: string): string | undefined => proposals.find((each) => each.id === id)?.status;
    const settled = this.#lessons.filter(({ id }) => statusOf(id) !== 'waiting');
    if (settled.length === 0) return [];
    this.#lessons = this.#lessons.filter((lesson) => !settled.includes(lesson));
    const { bullets } = await playbook.get();
    return settled.map(({ id, content }) => {
      const isShared = bullets.some((bullet) => bullet.content === content);
      const fate =
        statusOf(id) === 'rejected' ? 'was rejected' : isShared ? 'is now shared' : 'was reworded or removed';
      return `News of your lesson ${JSON.stringify(content)}: it ${fate}.`;
    });
  }
}
