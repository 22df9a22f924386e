import { type Detector, wordStart } from './detector.ts';

const digitsOf = (value: string): string => value.replace(/\D/g, '');

function passesLuhn(digits: string): boolean {
  const terms = [...digits].reverse().map((digit, index) => Number(digit) * (index % 2 ? 2 : 1));
  return terms.reduce((sum, term) => sum + (term > 9 ? term - 9 : term), 0) % 10 === 0;
}

function passesMod97(iban: string): boolean {
  const compact = iban.replaceAll(' ', '');
  const digits = [...compact.slice(4), ...compact.slice(0, 4)].map((character) => Number.parseInt(character, 36));
  return BigInt(digits.join('')) % 97n === 1n;
}

const ibanCountriesByLength = {
  15: 'NO',
  16: 'BE',
  18: 'DK|FI|FO|GL|NL',
  19: 'MK|SI',
  20: 'AT|BA|EE|KZ|LT|LU|XK',
  21: 'CH|HR|LI|LV',
  22: 'BG|BH|CR|DE|GB|GE|IE|ME|RS|VA',
  23: 'AE|GI|IL|IQ',
  24: 'AD|CZ|ES|MD|PK|RO|SA|SE|SK|TN|VG',
  25: 'PT',
  26: 'IS|TR',
  27: 'FR|GR|IT|MC|MR|SM',
  28: 'AL|AZ|BY|CY|DO|GT|HU|LB|PL|SV',
  29: 'BR|EG|PS|QA|UA',
  30: 'JO|KW|MU',
  31: 'MT',
};
const ibans = Object.entries(ibanCountriesByLength).map(
  ([length, countries]) => String.raw`(?:${countries})\d\d(?: ?[A-Z\d]){${Number(length) - 4}}`,
);

const isReference = (before: string): boolean =>
  /(?:\b(?:order|invoice|ticket|tracking|reference|ref|sku|part|serial|isbn|imei)(?:[ _]?(?:number|no|id))?(?: is)?|[\W_]id|#)[\s"'\\:=#.]{0,8}$/i.test(
    before,
  );

const isArithmetic = (before: string, after: string): boolean =>
  /(?:[\d)] ?[+*/×÷^%=-]|==|[$€£]) ?$/.test(before) || /^ ?(?:[+*×÷^%=]| [/-] ) ?[\d(]/.test(after);

/** One long number in ten passes the Luhn check, so a bare one is also judged by the words around it. */
function isCard(value: string, before: string, after: string): boolean {
  const digits = digitsOf(value);
  if (!/^(?:(?:4\d|5[1-5]|2[2-7]|6[0245]|35)\d{14}|3[47]\d{13}|3[068]\d{12})$/.test(digits)) return false;
  if (!passesLuhn(digits)) return false;
  return /card/i.test(before) || !(isReference(before) || (digits === value && isArithmetic(before, after)));
}

function isPhone(value: string, before: string): boolean {
  const { length } = digitsOf(value);
  const isDecimalOrDate = /^\+?\d+\.\d+$|^\d{4}-\d\d-\d\d|^\d\d[.-]\d\d[.-]\d{4}/.test(value);
  return length >= 7 && length <= 15 && !isDecimalOrDate && !isReference(before);
}

function isPublicAddress(value: string, before: string): boolean {
  const parts = value.split('.').map(Number);
  const [first = 0, , , last] = parts;
  const isPrivate =
    /^(?:0|10|127|169\.254|192\.168|172\.(?:1[6-9]|2\d|3[01])|100\.(?:6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\./;
  const isVersion =
    parts.every((part) => part < 10) ||
    /(?:\b(?:version|ver|v|build|release|firmware|section)(?: is)?\W{0,6}|[=<>~]=|\w\/)$/i.test(before);
  return parts.every((part) => part < 256) && first < 224 && last !== 0 && !isPrivate.test(value) && !isVersion;
}

/** A number that is no part of a longer one, nor of a UUID. */
const whole = (number: string): RegExp =>
  new RegExp(String.raw`(?=[\d(])${wordStart}(?<!\w-|\d\.)(?:${number})(?!\w|-\w|\.\d)`, 'g');

/** Letters of the scripts that put spaces between words; in the others an address has no edge. */
const letter = String.raw`A-Za-z\d\u00c0-\u024f\u0370-\u052f`;
const phoneDigits = String.raw`\d(?:[ .-]?\d|[ .-]?\(\d{1,4}\)|\) ?\d){5,14}(?!\w)`;

export const personalData: Detector[] = [
  {
    kind: 'email',
    pattern: new RegExp(
      String.raw`${wordStart}[${letter}_](?:[${letter}_.%+-]|(?<=\b[oOdD])'){0,63}(?:@|%40)(?:[${letter}-]{1,63}\.){1,8}[A-Za-z]{2,24}(?![A-Za-z])`,
      'g',
    ),
    accepts: (value, before) => !/^git@|@\dx\.\w+$/.test(value) && !/:\/\/$/.test(before),
  },
  { kind: 'iban', pattern: new RegExp(String.raw`${wordStart}(?:${ibans.join('|')})\b`, 'gi'), accepts: passesMod97 },
  {
    kind: 'card',
    pattern: whole(String.raw`(?!20)[2-6]\d{3}(?:\d{10,12}|(?:[ -]\d{4}){3}|[ -]\d{6}[ -]\d{4,5})`),
    accepts: isCard,
  },
  {
    kind: 'ssn',
    pattern: whole(String.raw`(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}`),
    accepts: (_, before) => !isReference(before),
  },
  {
    kind: 'ssn',
    pattern: /(?<lead>(?:ssn|social security(?: number)?)(?: is)?[\s"'\\:=#]{1,10})\d{3}[ -]?\d\d[ -]?\d{4}\b/gi,
  },
  { kind: 'ip', pattern: whole(String.raw`(?:(?:0|[1-9]\d{0,2})\.){3}\d{1,3}`), accepts: isPublicAddress },
  {
    kind: 'ip',
    pattern: new RegExp(String.raw`${wordStart}[23][\da-f]{3}:[\da-f]{1,4}(?:::?[\da-f]{1,4}){1,6}\b`, 'gi'),
    accepts: (value) => value.includes('::') || value.split(':').length === 8,
  },
  {
    kind: 'phone',
    pattern: new RegExp(String.raw`${wordStart}(?<!\))\+(?!0)${phoneDigits}`, 'g'),
    accepts: (value, before, after) =>
      digitsOf(value).length >= 10 && isPhone(value, before) && !isArithmetic(before, after),
  },
  {
    kind: 'phone',
    pattern: whole(
      String.raw`(?:1[ .-])?(?:\([2-9]\d\d\) ?\d{3}[ .-]|[2-9]\d\d-\d{3}-|[2-9]\d\d\.\d{3}\.)\d{4}|0[1-9]\d{1,3} (?:\d{3,4} \d{3,4}|\d{6,8})|0[1-9](?: \d\d){4}`,
    ),
    accepts: (value, before, after) => isPhone(value, before) && !isArithmetic('', after),
  },
  {
    kind: 'phone',
    pattern: new RegExp(
      String.raw`(?<lead>(?:phone|mobile|\b(?:tel|cell|fax|whatsapp))(?:[ _]?(?:number|no))?(?: is)?[\s"'\\:=.]{1,10}|\b(?:call|text|reach) (?:me|us)(?: back)? (?:at|on) )[+(]?${phoneDigits}`,
      'gi',
    ),
    accepts: isPhone,
  },
];
