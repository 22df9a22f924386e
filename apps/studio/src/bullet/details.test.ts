import { expect, it } from 'vitest';
import { detailsOf, withDetails } from './details.ts';

const metadata = { ticket: 7, errorPattern: 'Guessing', correctApproach: { odd: true }, contexts: ['two\nlines'] };
const edit = (edits: Record<string, string>): unknown => {
  const fields: Record<string, string> = { ...detailsOf(metadata), ...edits };
  return withDetails(metadata, (name) => fields[name] ?? '');
};

it('sends no metadata when no detail was edited', () => {
  expect(edit({})).toBeUndefined();
});

it('changes the edited details alone', () => {
  expect(edit({ errorPattern: '' })).toEqual({ ticket: 7, correctApproach: { odd: true }, contexts: ['two\nlines'] });
  expect(edit({ contexts: 'refunds\n\n returns' })).toEqual({ ...metadata, contexts: ['refunds', 'returns'] });
});
