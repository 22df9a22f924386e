export const number = (value: number): string => Math.round(value).toLocaleString('en');

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });

/** For a narrow column, such as 1.25M. */
export const short = (value: number): string => (value < 100_000 ? number(value) : compact.format(value));

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** A difference between shares, such as +2.5. */
export const points = (share: number, digits = 1): string =>
  `${share < 0 ? '−' : '+'}${Math.abs(share * 100).toFixed(digits)}`;

export const counted = (count: number, noun: string): string => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Core gives its reasons as clauses. */
export const sentence = (clause: string): string => capitalized(clause) + (/[.!?]$/.test(clause) ? '' : '.');

export const scopeName = (scope: readonly string[]): string => scope.join(' / ') || 'Everyone';
