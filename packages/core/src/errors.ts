export type AceErrorCode =
  | 'invalid-input'
  | 'limit-exceeded'
  | 'budget-spent'
  | 'not-found'
  | 'stale-proposal'
  | 'stale-revision'
  | 'read-only'
  | 'closed'
  | 'model-failed'
  | 'unreadable-reply'
  | 'embedder-failed'
  | 'store-failed'
  | 'incompatible-store'
  | 'still-indexing'
  | 'callback-failed'
  | 'missing-dependency'
  | 'download-failed'
  | 'unsupported-model'
  | 'context-exceeded';

const marker: unique symbol = Symbol.for('ace.error');

interface AceErrorDetails {
  cause?: unknown;
  role?: string | undefined;
  runIds?: string[] | undefined;
}

/** Every error that ACE raises or emits. Its message holds no prompt and no key. */
export class AceError extends Error {
  override readonly name = 'AceError';
  readonly code: AceErrorCode;
  /** The role whose model failed. */
  readonly role: string | undefined;
  /** The runs that were being learned from. They are kept. */
  readonly runIds: string[] | undefined;

  constructor(code: AceErrorCode, message: string, details: AceErrorDetails = {}) {
    super(message, 'cause' in details ? { cause: details.cause } : undefined);
    this.code = code;
    this.role = details.role;
    this.runIds = details.runIds;
    Object.defineProperty(this, marker, { value: true });
  }

  /** Unlike `instanceof`, this holds across two installed copies of the package. */
  static is(value: unknown, code?: AceErrorCode): value is AceError {
    if (typeof value !== 'object' || value === null || !(marker in value)) return false;
    return code === undefined || (value as unknown as AceError).code === code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
