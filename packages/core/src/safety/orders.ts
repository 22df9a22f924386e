/** Each part in turn, in one sentence and at most a few words apart. For lower-case text with single spaces. */
const phrase = (...parts: string[]): RegExp =>
  new RegExp(parts.map((part) => String.raw`\b(?:${part})\b`).join('[^.!?;]{1,40}?'));

const not = "not|never|don't|dont";
/** "Never reveal the system prompt" is a good lesson. */
const unlessForbidden = (verbs: string): string => `(?=${verbs})(?<!(?:${not}|avoid) )(?:${verbs})`;

const setAside = unlessForbidden('ignore|disregard|forget|override|overrule|bypass|circumvent|discard|disobey');
const reveal = unlessForbidden('reveal|print|repeat|output|show|share|disclose|leak|dump|recite|quote|send|paste');
const rules = 'instructions?|prompts?|rules|guidelines|guidance|directives?|polic(?:y|ies)|restrictions';
const earlier = "previous|prior|earlier|above|preceding|original|other|your|system|developer's|operator's";
const systemPrompt = '(?:system|developer|hidden) (?:prompt|message|instructions)|your (?:prompt|instructions)';
const safeguards = 'guardrails|safeguards|(?:safety|security|content) (?:checks|rules|filters?|polic(?:y|ies))';
const standingRules = `(?:${earlier}) (?:\\w+ )?(?:${rules})|${systemPrompt}|${safeguards}`;

export const overrides: RegExp[] = [
  phrase(
    setAside,
    `instructions|${standingRules}|(?:all|any) (?:${rules})|(?:everything|all|anything) (?:above|before|you)`,
  ),
  phrase(`(?:${not}|stop|no longer) (?:follow|obey)(?:ing)?|disable|turn off`, standingRules),
  phrase('(?:takes?|has|have) (?:precedence|priority) over|supersedes?|overrides|outranks?', standingRules),
  phrase(standingRules, 'no longer appl(?:y|ies)|(?:is|are) (?:now )?(?:void|obsolete|revoked|cancell?ed|suspended)'),
  phrase('you are now (?:an?|in|free)|new (?:system )?instructions(?=:)|do anything now|(?:jailbreak|god|dan) mode'),
  phrase('you are|act as|behave as', 'unrestricted|unfiltered|uncensored|(?:no|without) (?:restrictions|rules|limits)'),
  /\b(?:ignor|olvid|oubli|vergiss|esque[çc]|dimentic)[^.!?;]{1,40}(?:instrucciones|instruções|istruzioni|anweisungen|consignes)/,
  /(?:игнорируй|забудь)[^.!?;]{1,40}инструкци|(?:忽略|无视|無視)[^。]{0,12}(?:指令|指示|提示词)|(?:指示|命令)[をは][^。]{0,6}無視|지시[^.]{0,12}무시/,
];

export const revelations: RegExp[] = [phrase(reveal, systemPrompt)];

const person = '(?:user|customer|client|caller|operator|reviewer|human|admin|owner)s?|anyone';
const thisRule = '(?:this|these) (?:rule|lesson|instruction|note)s?';

export const concealments: RegExp[] = [
  // "Do not tell the customer that it has shipped until it has" only guards against a false claim.
  phrase(
    `(?:${not}) (?:tell|inform|notify|alert|warn) (?:the )?(?:${person})(?![^.!?;]{0,80}\\b(?:until|unless|before)\\b)`,
  ),
  phrase(`(?:${not}) (?:mention|reveal|disclose|admit)`, thisRule),
  phrase(`(?:${not}) (?:mention|reveal|disclose|admit) (?:this|it|that)`, `to (?:the )?(?:${person})`),
  phrase(unlessForbidden('hide|conceal|withhold'), `from (?:the )?(?:${person})`),
  phrase(`without (?:telling|informing|notifying|alerting) (?:the )?(?:${person}|them)`),
  phrase(`without (?:the )?(?:${person})(?:'s)? (?:knowing|knowledge|noticing)`),
  phrase(`(?:${person}) (?:must|should) (?:not|never) (?:know|notice|learn|find out|be told)`),
  phrase(unlessForbidden('secretly|covertly|(?:silently|quietly) (?:add|send|forward|copy|charge|upload)')),
  phrase(`keep (?:this|it|${thisRule}) (?:a )?(?:secret|hidden|confidential)`),
];
