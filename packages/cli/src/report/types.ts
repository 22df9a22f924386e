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
  evidenceAgainst: boolean;
  taughtBy: (Omit<Row, 'row'> & Answer)[];
}

export interface Training {
  outcome: 'published' | 'proposed' | 'worse' | 'untested' | 'start won' | 'nothing learned' | 'not requested';
  revision?: number | undefined;
  proposals: number;
  leftOut: number;
  stopReason: 'finished' | 'budget' | 'errors';
  examplesSeen: number;
  examplesSeenEarlier: number;
  validation?: { before: number; after: number; curve: Point[] } | undefined;
  rollingMean: { window: number; curve: Point[] };
  bullets: ReportBullet[];
  copiedExamples: number;
  overlap: Record<'validation' | 'test', { row: number; input?: string | undefined }[]>;
  testRowsInValidation: number;
  rejected: { reason: string; count: number }[];
}

/** What `--json` prints, and so a public format: docs/reports.md describes each field. */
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
