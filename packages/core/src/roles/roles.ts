import { AceError } from '../errors.ts';
import type { Model, ModelCall, ModelReply, ModelRequest } from '../model.ts';
import { lessForgiven } from '../playbook/chain.ts';
import type { Reflection } from '../runs/types.ts';
import { traceModelCall } from '../telemetry.ts';
import { withTimeout } from '../timers.ts';
import { describeFailure } from './faults.ts';
import { withoutLoop } from './loops.ts';
import { cutPromptOf, type OutputRooms } from './output-room.ts';
import { buildPrompt, promptSetFor } from './prompts/sets.ts';
import { type ReplayInput, replayRequest } from './prompts/trial.ts';
import type { PromptInputs, PromptName, PromptOptions, PromptSet } from './prompts/types.ts';
import {
  cutOff,
  type Generation,
  type ProposedOperation,
  type Replayed,
  readCuration,
  readFollowUp,
  readGeneration,
  readJudgement,
  readReflection,
  readRepeats,
  readReplay,
  readVerdict,
  UnreadableReply,
} from './replies.ts';

export type Role = 'generator' | 'reflector' | 'curator' | 'judge' | 'trial';

/** Who pays for a call. */
export interface Account {
  /** Rejects to stop the call from being made. */
  admit(): Promise<void>;
  /** Never rejects. There is no reply when the call failed. */
  charge(request: ModelRequest, reply?: ModelReply): Promise<void>;
}

export interface RoleSettings {
  name?: string;
  account?: Account;
  models: Record<Role, Model | undefined>;
  rooms: OutputRooms;
  prompts: PromptOptions;
  reflectionRounds: number;
  modelTimeoutMs: number;
  signal?: AbortSignal | undefined;
  /** May throw to stop the call from being made. */
  beforeCall?: (role: Role) => void;
  afterCall: (call: ModelCall) => void;
}

/** The first, two with more room to think, and one within the server's limit. */
const maxCaps = 4;

function refusalBy(role: Role, { refusalCategory: category }: ModelReply): AceError {
  const cure =
    category === 'reasoning_extraction'
      ? "Take any request for its reasoning out of your `prompts` and the agent's instructions."
      : 'If that happens often, use another model.';
  const message = `The ${role} refused to answer${category ? ` (${category})` : ''}. ${cure}`;
  return Object.assign(new AceError('unreadable-reply', message, { role }), { isRefusal: true });
}

/** The Generator, the Reflector, the Curator and the judge. They know models and prompts, but no store. */
export class Roles {
  readonly set: PromptSet;
  readonly #settings: RoleSettings;

  constructor(settings: RoleSettings) {
    this.#settings = settings;
    this.set = promptSetFor(settings.prompts);
  }

  chargedTo(account: Account, signal: AbortSignal | undefined = this.#settings.signal): Roles {
    return new Roles({ ...this.#settings, account, signal });
  }

  generate(input: PromptInputs['generator']): Promise<Generation> {
    return this.#ask('generator', 'generator', input, readGeneration);
  }

  async reflect(input: PromptInputs['reflector']): Promise<Reflection> {
    let reflection = await this.#ask('reflector', 'reflector', input, readReflection);
    for (let round = 1; round < this.#settings.reflectionRounds && reflection.keyInsight; round += 1) {
      const lesson = reflection.keyInsight;
      reflection = await this.#ask(
        'reflector',
        'reflector',
        { ...input, earlier: { lesson, status: 'draft' } },
        readReflection,
      );
      if (reflection.keyInsight === lesson) break;
    }
    const shown = new Set(input.bullets.map(({ id }) => id));
    const tags = new Map(reflection.bulletTags.filter(({ id }) => shown.has(id)).map((tag) => [tag.id, tag]));
    const keyInsight = this.set.mendLesson?.(reflection.keyInsight, input) ?? reflection.keyInsight;
    for (const { id } of input.locked ?? []) shown.add(id);
    return {
      ...reflection,
      keyInsight,
      bulletTags: [...tags.values()],
      ...(shown.size > 0 && { shownIds: [...shown] }),
    };
  }

  async rewrite(input: PromptInputs['reflector']): Promise<string> {
    return (await this.#ask('reflector', 'reflector', input, readReflection)).keyInsight;
  }

  /** The feedback as a plain rule, by the compact prompt. It is empty if that cannot be had, or adds to the facts. */
  async restate(input: PromptInputs['reflector']): Promise<string> {
    const plain = new Roles({ ...this.#settings, prompts: 'compact', reflectionRounds: 1 });
    if (!plain.set.canReflectOn?.(input)) return '';
    const { keyInsight } = await plain.reflect(input);
    return plain.set.checkLesson?.(keyInsight, input) ? '' : keyInsight;
  }

  async consolidate(input: PromptInputs['consolidation']): Promise<string> {
    return (await this.#ask('curator', 'consolidation', input, readReflection)).keyInsight;
  }

  /** The agent's next step. A reply that cannot be used is not asked for again. */
  async replay(input: ReplayInput): Promise<Replayed | undefined> {
    if (!this.#settings.models.trial) return undefined;
    const request = { ...replayRequest(input), maxOutputTokens: this.set.replayTokens };
    const { text, finishReason } = await this.#call('trial', request);
    return finishReason === 'refusal' ? undefined : readReplay(text, request.schema !== undefined);
  }

  /** Whether a trial's answer is right, if the judge can tell. Where there is none, the Reflector's model is asked. */
  judgeTrial(input: PromptInputs['trial']): Promise<boolean | undefined> {
    return this.#ask(this.#settings.models.judge ? 'judge' : 'reflector', 'trial', input, readVerdict);
  }

  curate(input: PromptInputs['curator']): Promise<ProposedOperation[]> {
    return this.#ask('curator', 'curator', { ...input, bullets: input.bullets.map(lessForgiven) }, readCuration);
  }

  settle(input: PromptInputs['conflict']): Promise<ProposedOperation[]> {
    return this.#ask('curator', 'conflict', input, readCuration);
  }

  findRepeats(input: PromptInputs['repeats']): Promise<number[]> {
    return this.#ask('curator', 'repeats', input, readRepeats);
  }

  judge(input: PromptInputs['judge']): Promise<{ score: number; comment: string | undefined }> {
    return this.#ask('judge', 'judge', input, readJudgement);
  }

  isCorrection(input: PromptInputs['followUp']): Promise<boolean> {
    return this.#ask('judge', 'followUp', input, readFollowUp);
  }

  /** An unusable reply is asked for once more. A failed call is not: the provider's client has already retried it. */
  async #ask<Name extends PromptName, Value>(
    role: Role,
    name: Name,
    input: PromptInputs[Name],
    read: (reply: string) => Value,
  ): Promise<Value> {
    let prompt = buildPrompt(this.#settings.prompts, name, input);
    for (let attempt = 1; ; attempt += 1) {
      const reply = await this.#call(role, prompt);
      const { text, finishReason } = reply;
      if (finishReason === 'refusal') throw refusalBy(role, reply);
      try {
        const whole = finishReason === 'length' ? withoutLoop(text) : text;
        if (whole === undefined) throw cutOff();
        return read(whole);
      } catch (error) {
        if (!(error instanceof UnreadableReply)) throw error;
        if (attempt === 2) {
          throw new AceError('unreadable-reply', `The ${role}'s reply was unusable twice: ${error.message}.`, { role });
        }
        prompt = error.isCutOff
          ? { ...prompt, maxOutputTokens: prompt.maxOutputTokens * 2 }
          : {
              ...prompt,
              prompt: `${prompt.prompt}\n\nYour last reply was unusable: ${error.message}. Reply with the JSON object alone.`,
            };
      }
    }
  }

  /** Calls again if the call has shown that the model needs another output cap. */
  async #call(role: Role, { examples = [], ...prompt }: Omit<ModelRequest, 'role'>): Promise<ModelReply> {
    const model = this.#settings.models[role];
    if (!model) throw new AceError('model-failed', `The ${role} has no model. Pass \`model\` to createAce.`, { role });
    const room = this.#settings.rooms.of(model, role);
    const wanted: ModelRequest = { role, ...prompt, ...(examples.length > 0 && { examples }) };
    for (let attempt = 1; ; attempt += 1) {
      const request = { ...wanted, maxOutputTokens: room.capFor(wanted) };
      const isLast = (): boolean => attempt === maxCaps || room.capFor(wanted) === request.maxOutputTokens;
      try {
        const reply = await this.#send(role, model, request);
        room.noteReply(request, reply);
        if (reply.finishReason !== 'length' || isLast()) return reply;
      } catch (error) {
        if (!room.noteFailure(request, error) || isLast()) throw error;
      }
    }
  }

  async #send(role: Role, model: Model, request: ModelRequest): Promise<ModelReply> {
    const { name = '', account, modelTimeoutMs, signal, beforeCall, afterCall } = this.#settings;
    beforeCall?.(role);
    await account?.admit();
    const startedAt = performance.now();
    let reply: ModelReply;
    try {
      const options = { signal, background: true };
      reply = await traceModelCall(name, model, request, () =>
        withTimeout((stop) => model.generate({ ...request, signal: stop }), modelTimeoutMs, options),
      );
    } catch (error) {
      afterCall({ request, error, milliseconds: performance.now() - startedAt });
      await account?.charge(request);
      signal?.throwIfAborted();
      throw new AceError('model-failed', `The ${role}'s model failed. ${describeFailure(error, request.prompt)}`, {
        role,
        cause: error,
      });
    }
    afterCall({ request, reply, milliseconds: performance.now() - startedAt });
    await account?.charge(request, reply);
    const read = cutPromptOf(request, reply);
    if (read === undefined) return reply;
    const cure = 'Give it a larger context. For Ollama, set OLLAMA_CONTEXT_LENGTH=32768 on the server.';
    throw new AceError('context-exceeded', `The ${role}'s model read only ${read} tokens of its prompt. ${cure}`, {
      role,
    });
  }
}
