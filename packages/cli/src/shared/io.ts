export interface Output {
  isTTY?: boolean | undefined;
  columns?: number | undefined;
  write(text: string): unknown;
}

/** What a command uses in place of `process`, so that tests can run it in process. */
export interface Io {
  stdout: Output;
  stderr: Output;
  readonly stdin: NodeJS.ReadableStream;
  /** Resolve every path that the user gives against this. */
  cwd: string;
  /** From the first call on, one Ctrl-C or SIGTERM aborts this signal instead of ending the process. */
  interrupted(): AbortSignal;
}
