import { runIdOf } from '@ace/ai-sdk';
import type { UIMessage } from 'ai';
import { type ReactNode, useState } from 'react';

export function Rating({ message }: { message: UIMessage }): ReactNode {
  const [score, setScore] = useState<number>();
  const [notice, setNotice] = useState('');

  async function send(feedback: { score: number; comment?: string }): Promise<void> {
    const response = await runIdOf(message)
      .then((runId) => JSON.stringify({ runId, ...feedback }))
      .then((body) => fetch('/api/feedback', { method: 'POST', headers: { 'content-type': 'application/json' }, body }))
      .catch(() => undefined);
    if (response?.ok) setScore(feedback.score);
    setNotice(
      response?.ok ? (feedback.comment ? 'Thank you. That is learned in a moment.' : '') : 'That was not saved.',
    );
  }

  return (
    <form className="row" action={(form) => send({ score: 0, comment: String(form.get('comment')) })}>
      <button type="button" aria-label="Good answer" aria-pressed={score === 1} onClick={() => send({ score: 1 })}>
        👍 Good
      </button>
      <button type="button" aria-label="Bad answer" aria-pressed={score === 0} onClick={() => send({ score: 0 })}>
        👎 Bad
      </button>
      {score === 0 && (
        <>
          <input name="comment" aria-label="What is right?" placeholder="What is right?" autoComplete="off" required />
          <button type="submit">Correct it</button>
        </>
      )}
      <output className="hint">{notice}</output>
    </form>
  );
}
