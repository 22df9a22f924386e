export const exitCodes = {
  failed: 1,
  usage: 2,
  belowMinScore: 3,
  budget: 4,
  errors: 5,
  unapplied: 6,
  drift: 7,
  interrupted: 130,
} as const;

/** Any error that a command throws is printed as its message alone. This one also chooses the exit code. */
export class CliError extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode: number = exitCodes.failed) {
    super(message);
    this.exitCode = exitCode;
  }
}

export const usageError = (message: string): CliError => new CliError(message, exitCodes.usage);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Commands import their optional peers as they need them, and leave it to this to name one that is missing. */
export function describeFailure(error: unknown): string {
  const missing = /^Cannot find package '([^']+)'/.exec(messageOf(error))?.[1];
  if (!missing) return messageOf(error);
  const problem = `This needs the package ${missing}, which is not installed beside @ace/cli.`;
  const caution = "Install it from its tarball or from git: the @ace scope on the public registry is someone else's.";
  return missing.startsWith('@ace/') ? `${problem} ${caution}` : problem;
}

const fileProblems: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  ENOTDIR: 'part of its path is not a folder',
  EACCES: 'permission is denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
};

export function fileError(action: 'read' | 'write', path: string, error: unknown): CliError {
  return new CliError(`Cannot ${action} ${path}: ${fileProblems[Object(error).code] ?? messageOf(error)}.`);
}
