export interface Table {
  names: string[];
  /** Of a sheet. */
  delimiter?: string | undefined;
  /** `place` is for messages, as in `line 7`. */
  records: { place: string; values: Record<string, unknown> }[];
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
