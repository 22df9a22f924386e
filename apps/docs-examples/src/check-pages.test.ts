import { expect, it } from 'vitest';
import { checkPages } from './check-pages.ts';

const page = `# Feedback

\`\`\`ts
const runId = 'ticket-7';
await ace.feedback(runId, { score: 1 });
\`\`\`

\`\`\`sh
npm test
\`\`\`

- In a list:

  \`\`\`ts
  await ace.feedback('ticket-7', { score: 'good' });
  await ace.runs.get(runId);
  \`\`\`
`;

it('checks each example apart, against the real types, and names the page and line', () => {
  const { examples, errors } = checkPages({ 'docs/feedback.md': page }, 'test');

  expect(examples).toBe(2);
  expect(errors.split('\n')).toEqual([
    expect.stringMatching(/^docs\/feedback\.md:15:\d+: .*'string' is not assignable to type 'number'/),
    expect.stringMatching(/^docs\/feedback\.md:16:\d+: .*Cannot find name 'runId'/),
  ]);
});
