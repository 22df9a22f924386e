import { expect, it } from 'vitest';
import { coverageOf } from './lift.ts';
import { catches, falseAlarmShare, improving, steady } from './rollback.ts';

const timeout = 120_000;

it.each([steady(0.7), steady(0.9, 5), improving])(
  'catches a 15-point drop and seldom fires without one: $name',
  (scenario) => {
    expect(catches(scenario, 20).share).toBeGreaterThanOrEqual(0.95);
    expect(falseAlarmShare(scenario, 20, 2000)).toBeLessThanOrEqual(0.05);
  },
  timeout,
);

it(
  'holds the true lift under daily looks, where a fixed-sample interval does not',
  () => {
    const { sequence, fixedSample } = coverageOf({ holdoutRate: 0.7, lift: 0.1, conversationsPerDay: 20 }, 200);
    expect(sequence).toBeGreaterThanOrEqual(0.95);
    expect(fixedSample).toBeLessThan(0.8);
  },
  timeout,
);
