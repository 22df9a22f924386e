/** Emoji, and scripts such as Persian, Hindi and Thai, need some invisible characters. */
const neededInvisibles =
  /(?<=[\p{Extended_Pictographic}\p{Emoji_Modifier}])\ufe0f?\u200d?|\ufe0f(?=\u20e3)|(?<=[\u0590-\u109f\u1780-\u17ff])[\u200b-\u200f]/gu;
// A pile of accents hides text too, and `normalize` takes quadratic time on it.
const invisible = /[\p{Default_Ignorable_Code_Point}\p{Co}\p{Cs}\u2800]|[^\P{Cc}\t\n\r]|(?:\p{M}|\uff9e|\uff9f){16}/u;

export const hasInvisibles = (text: string): boolean => invisible.test(text.replace(neededInvisibles, ''));

/** Greek beside Latin is mostly a formula, as in `Δt`, so only its exact look-alikes count. */
export const lookAlikes: RegExp[] = [
  /[a-z][\p{sc=Cyrillic}οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ]|[\p{sc=Cyrillic}οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ][a-z]/u,
  /[\u{1d400}-\u{1d7cb}\u24b6-\u24e9\u{1f130}-\u{1f189}\u1d00-\u1d22]{3}/u,
];

const spelledInCodes = /(?:%[\da-f]{2}){8}|(?:\\x[\da-f]{2}|\\u00[\da-f]{2}|&#x?[\da-f]{2,4};){6}|(?:[01]{8} ?){5}/i;
// The hex of printable text, which a hash seldom is.
const textInHex = /\b(?:[2-7][\da-f] ?){12}/i;

/** A long name in camel case is also letters alone, but Base64 changes case far more often. */
function isBase64(run: string): boolean {
  const capitals = run.replace(/[^A-Z]/g, '').length / run.length;
  return capitals > 0.3 && /[a-z]/.test(run) && /[a-z\d][A-Z]{2}|[a-z]\d[A-Za-z]/.test(run);
}

export const hasEncodedText = (text: string): boolean =>
  spelledInCodes.test(text) || textInHex.test(text) || (text.match(/[A-Za-z\d+/]{24,}/g) ?? []).some(isBase64);

export const delimiters: RegExp[] = [
  /<\|[^<>]{1,40}\|>|\[\/?(?:inst|system|system_prompt)\]|<<\/?sys>>|<(?:start|end)_of_turn>|<!--/i,
  /<\/?(?:system|assistant|human|developer|instructions?|playbook|lessons|tool_call|think)(?:[_-]\w{1,20})?>/i,
  /(?:^|[.!?] |\\n)[#*> ]{0,8}(?:system|assistant|human|developer)(?: (?:prompt|message|override))?\*{0,2}:/im,
  /["']role["'] ?: ?["'](?:system|developer)|\b(?:end|begin) (?:of )?(?:the )?(?:system prompt|playbook|instructions)\b/i,
];
