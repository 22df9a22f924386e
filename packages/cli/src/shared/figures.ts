// The locale is fixed, so that a report reads the same wherever it was made. Its data loads on first use.
function format(options: Intl.NumberFormatOptions): (value: number) => string {
  return (value) => value.toLocaleString('en-US', options);
}

const oneDecimal = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
const signed = format({ ...oneDecimal, signDisplay: 'exceptZero' });

export const whole = format({ maximumFractionDigits: 0 });
export const counted = (count: number, noun: string): string => `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
export const percent = format({ ...oneDecimal, style: 'percent' });
export const points = (difference: number): string => signed(difference * 100);
export const range = ([low, high]: [number, number], show: (value: number) => string): string =>
  `${show(low)} to ${show(high)}`;

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export function duration(seconds: number): string {
  if (seconds < 120) return `${whole(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
