import { type Detector, wordStart } from './detector.ts';

const providerKeys = [
  /sk-(?=[\w-]{0,40}[A-Z\d])(?=[\w-]{0,60}[A-Za-z\d]{12})[\w-]{20,}/,
  /(?:[sr]k_(?:live|test)|whsec|gh[pousr]|hf|gsk|npm|r8|shp(?:at|ss|ca)|do[opr]_v1|lin_api|ntn)_[A-Za-z\d]{20,}/,
  /(?:github_pat_|lsv2_(?:pt|sk)_|sb_secret_|pcsk_|glpat-|GOCSPX-|pypi-AgE|AIza|ya29\.|hvs\.)[\w-]{20,}/,
  /(?:xai|pplx|nvapi|tvly)-(?=[\w-]{0,40}[A-Z])[\w-]{30,}/,
  /(?:xox[abeprs]|xapp)-\d[A-Za-z\d-]{10,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /SG\.[\w-]{22}\.[\w-]{43}/,
  /\d{8,10}:AA[\w-]{33}/,
];

const passwordName = 'pass(?:word|wd|phrase|code)|pwd';
const keyName = '(?:api|access|secret|private|account|license)[ _-]?key(?:_base)?|secret|(?<!page_?|next_?)token';
const sign = String.raw`(?:\\{0,7}["'])?\]?[ \t]{0,20}(?::=|=>|[:=](?!=))[ \t]{0,20}`;
const openingQuote = String.raw`(?<quote>\\{0,7}["'\x60])`;
const quotedValue = String.raw`(?:(?!\k<quote>)(?:\\.|[^\\\n])){1,4096}(?=\k<quote>)`;
const bareValue = String.raw`(?![\[<{(])[^\s"'\x60\\,;&()[\]{}<>]*[^\s"'\x60\\,;&()[\]{}<>.:]`;
const spokenValue = String.raw`(?![\[<{(])[^\s"'\x60\\([]*[^\s"'\x60\\([.,;:)]`;

/** A placeholder, ours included, or a template's variable. */
const standIn = /^(?:\[.*\]|<.*>|\$?\{.*\}|\$[A-Z_]+|%\w+%?|[*x•.…_-]+)$/i;
const credentialWord = /(?:^|[_ ])(?:pass(?:word|wd)?s?|pwd?|token|secret|key|credentials?)(?:$|[_ ])|^your/i;
const typeName = /^(?:str|string|text|true|false|null|nil|none|any|optional|required|undefined)$/i;
const ordinaryWord =
  /^(?:(?:in)?(?:correct|valid|secure)|wrong|right|empty|blank|weak|strong|short|long|safe|fine|ok|okay|good|bad|old|new|lost|gone|stolen|broken|forgotten|hidden|unknown|different|reset|set|sent|not|here|there|what|it|this|that|[a-z]+(?:ed|ing|ive|ble|ory|ary))$/i;

const isVariable = (value: string): boolean =>
  /^[a-z_ -]+(?:\d{1,2}_[a-z_]+)?$/i.test(value) &&
  (credentialWord.test(value) || /[a-z](?:Pass|Pw|Token|Secret|Key)/.test(value));

const isLiteral = (value: string): boolean => !standIn.test(value) && !typeName.test(value) && !isVariable(value);

/** As in "the password is wrong" and "the token is base64-encoded". */
const isProse = (value: string, before: string): boolean =>
  !/=\W{0,8}$|["']:\W{0,8}$/.test(before) && (ordinaryWord.test(value) || /^\w+-[a-z]+ed$/.test(value));

const looksRandom = (value: string): boolean =>
  value.length >= 8 && !/\s/.test(value) && !standIn.test(value) && /\d|[a-z][A-Z]{2}|^[a-z]{20}/.test(value);

const isCode = (value: string, after: string): boolean =>
  /^[([]/.test(after) || (value.length < 60 && /^[a-z_$]+\d?(?:\.[a-z_$]+\d?)+$/i.test(value));

/** A plain word could be a variable or prose, so it counts only in `name=word` or at the end of a `name: word` line. */
function isBarePassword(value: string, before: string, after: string): boolean {
  if (value.length < 4 || !isLiteral(value) || isProse(value, before) || isCode(value, after)) return false;
  if (/[\d!@#$%^*+]/.test(value)) return true;
  return before.endsWith('=') ? !/^[,)]/.test(after) : /: ?$/.test(before) && /^(?:$|[\r\n]|\\n)/.test(after);
}

function isSpokenPassword(value: string, before: string, after: string): boolean {
  if (
    value.length < 4 ||
    !isLiteral(value) ||
    isProse(value, before) ||
    isCode(value, after) ||
    /^\d\d?(?:-\w+|\+)$/.test(value)
  )
    return false;
  return /[\d@#$%^*+]/.test(value) || (/my \w+ is:? $/i.test(before) && /^(?:$|[.,"\\\r\n])/.test(after));
}

const following = (lead: string, value: string): RegExp => new RegExp(`(?<lead>${lead})${value}`, 'gi');

export const secrets: Detector[] = [
  {
    kind: 'private-key',
    // The second branch takes a block whose end was cut off.
    pattern:
      /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[\s\S]){1,16000}-----END [A-Z ]{1,40}-----|(?:(?:\s|\\{1,4}[nr]){0,20}[A-Za-z\d+/=]{16,})+)/g,
  },
  { kind: 'token', pattern: new RegExp(String.raw`${wordStart}(?<!-)eyJ[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]+){0,3}`, 'g') },
  { kind: 'key', pattern: new RegExp(`${wordStart}(?:${providerKeys.map(({ source }) => source).join('|')})`, 'g') },
  {
    kind: 'key',
    pattern: /(?<lead>hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/)[\w/-]{20,}/g,
  },
  {
    kind: 'password',
    pattern: /(?<lead>:\/\/[^\s:/"[\]]{0,128}:)[^\s/"'\\]{1,256}(?=@)/g,
    accepts: (value) => !standIn.test(value),
  },
  {
    kind: 'token',
    pattern: following(`${wordStart}Bearer {1,4}`, String.raw`[\w.~+/-]*[\w~+/-]=*`),
    accepts: looksRandom,
  },
  {
    kind: 'token',
    pattern: following(String.raw`authorization${sign}(?:\\{0,7}["'])?(?:Basic|Token) `, String.raw`[\w+/-]{8,}=*`),
    accepts: isLiteral,
  },
  {
    kind: 'token',
    pattern: new RegExp(String.raw`(?<lead>${wordStart}Basic )[A-Za-z\d+/]{12,}=*`, 'g'),
    accepts: (value) => value.length % 4 === 0 && /[a-z][A-Z]{2}|[a-z]\d[A-Za-z]|=/.test(value),
  },
  {
    kind: 'password',
    pattern: following(`(?:${passwordName})(?:${sign}| (?:is|was|to):? )${openingQuote}`, quotedValue),
    // In `"password=" + x + "…"`, the quote closes a string.
    accepts: (value, before) => isLiteral(value) && !isProse(value, before) && !/^\s|^[,)]\s|^[.)]*\)/.test(value),
  },
  {
    kind: 'key',
    pattern: following(`(?:${keyName})(?:${sign}| is:? )${openingQuote}`, quotedValue),
    accepts: looksRandom,
  },
  {
    kind: 'password',
    pattern: following(`(?:pass(?:word|wd|phrase|code)|;pwd)${sign}`, bareValue),
    accepts: isBarePassword,
  },
  {
    kind: 'password',
    pattern: following(`(?:${passwordName}) (?:is|was)(?: now)?:? `, spokenValue),
    accepts: isSpokenPassword,
  },
  {
    kind: 'key',
    pattern: following(`(?:${keyName})(?:${sign}| is:? )|[?&](?:sig|signature|x-amz-signature)=`, bareValue),
    accepts: (value, before, after) =>
      looksRandom(value) && isLiteral(value) && !isProse(value, before) && !isCode(value, after),
  },
  {
    kind: 'password',
    pattern: following(
      String.raw`${wordStart}(?:pin(?: code| number)?|cv[vc]2?|security code)(?:${sign}(?:\\{0,7}["'])| is:? |: ?)`,
      String.raw`\d{3,8}\b`,
    ),
  },
];
