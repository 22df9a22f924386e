import { sentence } from '../parts/words.ts';

/** The API's names for what Studio's forms hold. */
const fields = new Map(
  Object.entries({
    content: 'The lesson',
    add: 'The lesson',
    section: 'The section',
    errorPattern: '“The mistake it prevents”',
    correctApproach: '“What to do instead”',
    contexts: '“When it applies”',
    metadata: 'The details',
    comment: 'The comment',
    expected: 'The right answer',
    query: 'The search',
    userId: 'The user',
  }),
);

/** Core's reasons for refusing an operation, where they are in a programmer's terms. */
const reasons: [RegExp, string][] = [
  [/\bduplicate of (\S+?)(?=\.?(?: |$))/, 'the lesson $1 already says this'],
  [
    /it does not fit within maxPlaybookTokens and maxBullets, even after pruning/,
    'the playbook is full. Retire a lesson, or raise its size limit in your app',
  ],
  [/^it changes nothing/, 'the lesson already reads like this'],
  [/^With learning: 'off',/, 'Learning is off on this server, so'],
  [/^The body is over the limit of \d+ bytes/, 'That is more text than the server takes at once'],
];

/** An issue such as `operations.0.content: must not be empty`. */
function withLabel(issue: string): string {
  const [, path = '', fault = ''] = /^([\w.]+): (.*)$/s.exec(issue) ?? [];
  const label = fields.get(path.split('.').findLast((part) => fields.has(part)) ?? '');
  if (!label) return sentence(issue);
  const subject = /contexts\.\d+$/.test(path) ? `Each line of ${label}` : label;
  return sentence(`${subject}${/^(must|with)/.test(fault) ? '' : ':'} ${fault}`);
}

/** A message or a reason from the API, for someone who has never seen the API. */
export function plainly(message: string): string {
  const issues = /^(?:The [\w ]+ is not valid\. )?([\w.]+: .*)$/s.exec(message)?.[1];
  if (issues)
    return issues
      .split(/; (?=[\w.]+: )/)
      .map(withLabel)
      .join(' ');
  return sentence(reasons.reduce((text, [pattern, plain]) => text.replace(pattern, plain), message));
}
