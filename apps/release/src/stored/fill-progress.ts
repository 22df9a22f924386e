import type { ProgressTracker } from '@ace/progress';

export async function fillProgress({ update, features }: ProgressTracker): Promise<void> {
  const steps = ['Add an item.', 'Pay for it.'];
  const { revision } = await features.define({ id: 'checkout', description: 'Buying', verifier: 'qa', steps });
  await features.recordVerdict('checkout', { revision, step: 1, verifier: 'qa', passed: true });
  await features.recordVerdict('checkout', { revision, step: 2, verifier: 'qa', passed: false, reason: 'Declined.' });

  await update({ summary: 'The catalogue is up.', tasks: [{ text: 'List the items', status: 'completed' }] });
  await update({
    agent: 'builder',
    summary: 'Payment is next.',
    tasks: [
      { text: 'Take cards', status: 'in-progress', feature: 'checkout' },
      { text: 'Send receipts', status: 'next' },
      { text: 'Add tax', status: 'blocked', reason: 'No rates yet.' },
    ],
  });
}
