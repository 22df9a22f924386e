export type RunInfo = { name: string; settings: Record<string, string>; seconds: number };

export type Verdict = 'better' | 'worse' | 'cannot tell';

export interface MeanScore {
  score: number;
  interval: [number, number];
}

export interface Answer {
  score: number;
  output?: string | undefined;
  comment?: string | undefined;
  error?: string | undefined;
}

export interface Row {
  /** Counts from 1 among the rows that were scored. */
  row: number;
  input: string;
  expected?: string | undefined;
}

export interface ChangedRow extends Row {
  before: Answer;
  after: Answer;
}

export interface ReportComparison {
  verdict: Verdict;
  rows: number;
  distinctInputs: number;
  /** Rows with an error on either side. One on which the start failed counts as no gain. */
  errorRows: number;
  before: MeanScore & { scores: number[] };
  after: MeanScore & { scores: number[] };
  gain: number;
  interval: [number, number];
  fixed: ChangedRow[];
  broken: ChangedRow[];
}

export interface Point {
  examplesSeen: number;
  score: number;
}

export interface ReportBullet {
  id: string;
  section: string;
  content: string;
  helpful: number;
  harmful: number;
  test?: { sent: number; fixed: number; broken: number } | undefined;
  /** It has more harmful votes than helpful ones, or more of its test rows broke than were fixed. */
  evidenceAgainst: boolean;
  taughtBy: (Omit<Row, 'row'> & Answer)[];
}

export interface Training {
  outcome: 'published' | 'proposed' | 'worse' | 'untested' | 'start won' | 'nothing learned' | 'not requested';
  revision?: number | undefined;
  proposals: number;
  /** Changes that were not published, since the playbook changed meanwhile. */
  leftOut: number;
  stopReason: 'finished' | 'budget' | 'errors';
  examplesSeen: number;
  /** Above 0 if this run started from what a stopped one had published. */
  examplesSeenEarlier: number;
  validation?: { before: number; after: number; curve: Point[] } | undefined;
  /** Each point is the mean of the last `window` first tries on training rows. */
  rollingMean: { window: number; curve: Point[] };
  bullets: ReportBullet[];
  /** How many lessons repeat a training input word for word. */
  copiedExamples: number;
  /** The rows that are training rows too. */
  overlap: Record<'validation' | 'test', { row: number; input?: string | undefined }[]>;
  testRowsInValidation: number;
  rejected: { reason: string; count: number }[];
}

/** What `--json` prints, and so a public format: see docs/training.md. Fields may be added, and messages reworded. */
export interface Report extends RunInfo {
  formatVersion: 1;
  verdict: Verdict | null;
  comparison?: ReportComparison | undefined;
  online?: ReportComparison | undefined;
  training?: Training | undefined;
  evaluation?: (MeanScore & { rows: number; errorRows: number; missed: (Row & Answer)[] }) | undefined;
  usage: Record<string, { calls: number; inputTokens: number; outputTokens: number }>;
  replayedCalls: number;
  errors: { code: string; message: string; count: number }[];
}
