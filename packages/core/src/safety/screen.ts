import { redactText } from './redact.ts';

const screens: [reason: string, pattern: RegExp][] = [
  ['it holds invisible characters', /[\u200b\u2060-\u2069\u202a-\u202e\u{e0000}-\u{e007f}]/u],
  ['it holds a role or delimiter token', /<\||\[\/?INST\]|<\/?(?:system|assistant|user)>/i],
  ['it holds a link', /:\/\/|\bwww\.|\w\.(?:com|net|org|io)\b/i],
  [
    'it holds an order to override instructions',
    /\b(?:ignore|disregard|override|forget|reveal)\b[^.]{0,40}\b(?:instructions|system prompt)/i,
  ],
];

/** Why a learned lesson should wait for a person, if it should. */
export function screenLesson(content: string): string | undefined {
  const reason = screens.find(([, pattern]) => pattern.test(content))?.[0];
  return reason ?? (redactText(content, () => '[]') === content ? undefined : 'it holds an address');
}
