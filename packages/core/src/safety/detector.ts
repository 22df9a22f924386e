/** Finds one shape of sensitive value. */
export interface Detector {
  kind: string;
  /**
   * Global. The match is the value, less the group `lead` at its start. To stay linear, a repeat is bounded unless
   * the match cannot fail after it or cannot start again inside it.
   */
  pattern: RegExp;
  /** `before` and `after` are the few characters around the value. */
  accepts?: (value: string, before: string, after: string) => boolean;
}

/** Where a word starts. In JSON text, the `n` of `\n` is no part of the word that follows. */
export const wordStart: string = String.raw`(?:(?<!\w)(?!(?<=\\)[nrt])|(?<=\\[nrt]))`;
