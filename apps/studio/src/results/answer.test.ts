import { expect, it } from 'vitest';
import { answerFor } from './answer.ts';

it('tells too little evidence from evidence of little effect', () => {
  expect(answerFor({ verdict: 'cannot tell', interval: [-0.01, 0.4] })[0]).toMatch(/too early/);
  expect(answerFor({ verdict: 'cannot tell', interval: [-0.01, 0.02] })[0]).toMatch(/little or no difference/);
  expect(answerFor({ verdict: 'better', interval: [0.01, 0.02] })[0]).toMatch(/^Yes/);
});
