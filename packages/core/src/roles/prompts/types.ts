import type { JsonSchema } from '../../model.ts';
import type { Bullet, Conflict } from '../../playbook/types.ts';
import type { SpeakerKind } from '../../runs/speaker.ts';
import type { FeedbackRecord, Placement, Reflection, RunRecord, ToolUse } from '../../runs/types.ts';

export type RunView = Pick<RunRecord, 'input' | 'instructions' | 'history' | 'steps' | 'output' | 'outcome'> &
  Partial<Pick<RunRecord, 'tools' | 'parent' | 'children' | 'createdAt' | 'ownLessons' | 'imported' | 'followUp'>>;

/** What each prompt is made from. `conflict` and `repeats` go to the Curator's model, as does `consolidation`; `followUp` and `trial` go to the judge's. */
export interface PromptInputs {
  generator: {
    input: string;
    instructions?: string | undefined;
    choices?: readonly string[] | undefined;
    bullets: Bullet[];
    placement: Placement;
    /** Whether the block is sent without its heading, as with `select` and the compact prompts. */
    isAside?: boolean | undefined;
    /** A reflection on an earlier try at this input. */
    lesson?: string | undefined;
  };
  reflector: {
    run: RunView;
    feedback: FeedbackRecord[];
    succeeded: boolean;
    speaker: SpeakerKind;
    /** Of the bullets that the run was shown, the most relevant. */
    bullets: Bullet[];
    /** The locked bullets that are not among those. */
    locked?: Bullet[] | undefined;
    /** A run that succeeded on the same task, or on a near one. */
    success?: { run: RunView; isSameTask: boolean } | undefined;
    /** The tools that such a run called, where no more of it may be shown. */
    successfulCalls?: string[] | undefined;
    /** The failed call for whose sake an import chose this run. */
    focus?: ToolUse | undefined;
    /** Lessons that have failed their trials on this run or on a near one. */
    failedLessons?: string[] | undefined;
    /** The Reflector's earlier lesson: a draft to improve, one that the agent still failed with, or one that broke other runs. */
    earlier?: { lesson: string; status: 'draft' | 'failed' | 'harmful'; answer?: string | undefined } | undefined;
  };
  curator: {
    lessons: { input: string; reflection: Reflection }[];
    /** The bullets nearest to the lessons. */
    bullets: (Bullet & { inherited: boolean })[];
    speaker: SpeakerKind;
    /** Those of the first lesson's run. */
    agent?: (Pick<RunView, 'instructions' | 'tools'> & { createdAt?: string | undefined }) | undefined;
    /** The lessons that are sent to this user alone. */
    ownLessons: { id: string; content: string }[];
    sections: string[];
    sectionsAreFixed: boolean;
  };
  conflict: { conflicts: Conflict[] };
  repeats: { lesson: string; waiting: string[] };
  judge: { run: RunView; expected?: string | undefined };
  followUp: { run: RunView; followUp: string };
  /** `run` is the new try, of whose calls the first `given` were taken over from `original`. */
  trial: {
    run: RunView;
    given: number;
    original: RunView;
    standard: {
      kind: 'expected' | 'correction' | 'error' | 'approved' | 'score';
      text: string;
      since?: string | undefined;
    };
  };
  /** Narrow lessons, each with the runs that taught it. */
  consolidation: { lessons: { content: string; runs: { input: string; outcome: string }[] }[] };
}

export interface WorkedExample {
  prompt: string;
  reply: string;
}

export interface Prompt {
  system: string;
  examples: WorkedExample[];
  prompt: string;
  schema: JsonSchema;
  maxOutputTokens: number;
}

export type PromptName = keyof PromptInputs;

export interface PromptSet {
  prompts: { [Name in PromptName]: (input: PromptInputs[Name]) => Prompt };
  /** How many bullets the Reflector sees. With none, it casts no votes. */
  reflectorBullets: number;
  /** How many bullets the Curator sees for each lesson. */
  curatorBullets: number;
  /** The default for `batchSize`. */
  batchSize: number;
  /** Whether conflicts are put to the Curator. Otherwise they are only listed. */
  settlesConflicts: boolean;
  /** Whether the Curator is asked which waiting lessons a new one repeats. Otherwise code alone tells. */
  findsRepeats: boolean;
  /** Whether the judge is asked about a trial's answer that code cannot score. */
  judgesTrials: boolean;
  /** Whether a lesson that fails its trial is followed by other candidates. */
  rewritesLessons: boolean;
  /** Whether the bullets that `select` picks are sent as an aside. */
  sendsAsides: boolean;
  /** The longest that a replayed answer may be. */
  replayTokens: number;
  /** Whether this set can learn anything from the run. By default it can. */
  canReflectOn?: (input: PromptInputs['reflector']) => boolean;
  /** Corrects a slip that code can be sure of. */
  mendLesson?: (lesson: string, input: PromptInputs['reflector']) => string;
  /** Why the lesson cannot be trusted, if it cannot. */
  checkLesson?: (lesson: string, input: PromptInputs['reflector']) => string | undefined;
}

/** A string is added to the end of our system text. A function gets our prompt and returns the parts to replace. */
export type PromptOverride<Input> = string | ((prompt: Prompt, input: Input) => Partial<Prompt>);

export type PromptOptions =
  | 'full'
  | 'compact'
  | ({ base?: 'full' | 'compact' } & { [Name in PromptName]?: PromptOverride<PromptInputs[Name]> });
