/** What providers and runtimes say, and what that means. The first that fits counts. */
const knownCauses: [RegExp, string][] = [
  [
    /context[ _-](?:length|window|size)|prompt is too long|too many tokens/i,
    'The prompt is too long for the model. Use one with a larger context.',
  ],
  [/content[ _-](?:filter|policy|management)|moderation/i, "The provider's content filter refused the request."],
  [/rate[ _-]?limit|too many requests/i, 'That is a rate limit. If it lasts, lower `concurrency`.'],
  [/quota/i, "The account's quota is used up."],
  [/overloaded/i, 'The provider is overloaded. Nothing is to be done unless it lasts.'],
  [/certificate|\bCERT_|\bERR_SSL_/, "Its server's TLS certificate was refused. Check the base URL and any proxy."],
  [/not valid JSON|invalid JSON|JSON input/i, 'Its server did not answer in JSON. Check the base URL and any proxy.'],
  [
    /fetch failed|connection error|socket hang up|other side closed|network error/i,
    'The connection to it failed. Check the base URL, and that the server is running.',
  ],
  [/out of memory/i, 'It ran out of memory. Use a smaller model or context.'],
];

export const knownCauseIn = (wording: string): string | undefined =>
  knownCauses.find(([pattern]) => pattern.test(wording))?.[1];

/** Short words and numbers, which leaves out quotations, keys, addresses and paths. */
const plainSentence = /^(?:(?:[A-Z]?[a-z]{1,15}(?:'[st])?|[A-Z]{1,5}|\d{1,3})(?:[,.:;!]? |[.!]?$)){1,30}$/;
const secretWording = /\b(?:keys?|tokens?|passwords?|passphrase|secrets?|bearer|credentials?)\b/i;

const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** Whether it repeats a name, a number or a phrase. Two short words, such as "is not", meet by chance. */
function echoes(message: string, prompt: string): boolean {
  const sent = ` ${wordsOf(prompt).join(' ').toLowerCase()} `;
  const isSent = (phrase: string): boolean => sent.includes(` ${phrase.toLowerCase()} `);
  const words = wordsOf(message);
  return words.some((word, index) => {
    if ((words.length === 1 || (index > 0 && /^[A-Z\d]/.test(word))) && isSent(word)) return true;
    const phrase = words.slice(index, index + 2);
    return phrase.length === 2 && phrase.join('').length > 8 && isSent(phrase.join(' '));
  });
}

/** An error's own words are given only where they can be checked against the `prompt` that was sent. */
export function causeOf(error: unknown, prompt: string | undefined): string {
  const { message = error, name } = Object(error);
  const isQuotable =
    typeof message === 'string' &&
    prompt !== undefined &&
    plainSentence.test(message) &&
    !secretWording.test(message) &&
    !echoes(message, prompt);
  if (isQuotable) return `It said: ${message.replace(/[.! ]*$/, '.')}`;
  const kind = /^[A-Z][A-Za-z_]{1,40}Error$/.test(name) ? ` (${name})` : '';
  return `It threw an error${kind} whose text is withheld, since that may quote a prompt or a key. The app's \`error\` listener gets it whole.`;
}
