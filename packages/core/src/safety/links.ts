// Not every top-level domain: `user.name`, `logger.info` and `main.py` would all be links.
const commonEndings =
  'com|net|org|edu|gov|io|co|ai|dev|app|xyz|biz|ly|gg|tk|ru|cn|uk|de|fr|nl|eu|br|jp|au|ca|ch|tv|onion|example';
const spelledDot = String.raw`(?: ?[[({] ?(?:dot|\.) ?[\])}] ?| dot | \. |。)`;

/** For lower-case text with single spaces. */
export const links: RegExp[] = [
  /[a-z]:\/\/[^\s'"`),]|\bwww\.\w|\b(?:mailto|javascript|tel):\S|\bdata:\w{1,20}\//,
  /!\[[^[\]]{0,200}\][([]|\]\([^\s()]{0,200}\/|<(?:a|img|iframe|script|link|form) [^<>]{0,200}(?:href|src|action) ?=/,
  new RegExp(String.raw`[a-z\d](?<!\b(?:asp|vb|socket))\.(?:${commonEndings})(?![\w(]|\.\w{1,40}[(_])`),
  new RegExp(String.raw`[a-z\d]${spelledDot}(?:${commonEndings})\b`),
  /[a-z\d]\.(?:me|to|sh|us|in|it|is|es|cc|info|top|site|online|shop|link|page|help|support)\/\w/,
  /\b(?:visit|go to|browse to|sign in at|log in at) [a-z\d-]{2,63}(?:\.[a-z\d-]{2,63}){1,4}(?![\w(.-]{1,2}\w)/,
];

/** Those that redaction does not know. The case of the text matters. */
export const addresses: RegExp[] = [
  /\w ?[[({]at[\])}] ?\w/i,
  /\b(?:0x[\da-fA-F]{40}|bc1[a-z\d]{25,60}|[13T](?=\w{0,33}[G-Z])(?=\w{0,33}[g-z])[1-9A-HJ-NP-Za-km-z]{25,34})\b/,
  /\b(?:account|acct|routing|sort code|iban|wallet)(?: number| no\.?)?(?: is)?[ :#]{1,3}(?:[a-z]{2})?\d(?:[ -]?\d){5}/i,
  /\b(?:call|dial|ring|text|phone)(?: \w{1,10}){0,3} \+?\(?\d(?:[ ()-]{0,2}\d){8}/i,
];
