import { isNegation, unspacedNegations } from '../playbook/cue-words.ts';
import { wordsOf } from '../playbook/text.ts';

/** Words that turn round what is listed under them. */
const warnings =
  /\b(?:don'?ts|forbid\w*|prohibit\w*|banned|disallow\w*|discourag\w*|deprecated|obsolete|anti-?patterns?|mistakes?|bad|wrong|incorrect|refuse|reject|out of scope|off[- ]limits|ask first|approval|pitfalls?|red flags?|smells?|unsupported|unacceptable|unsafe|dangerous|restricted|(?:deny|block|black)[- ]?list\w*|stop doing|verboten|interdit\w*|prohibido|évit\w*|evit\w*|vermeid\w*)\b|[❌🚫⛔]/iu;
const conditions =
  /\b(?:if|when|whenever|unless|only|except|wenn|falls|nur|si|quand|lorsque|cuando|quando|solo|sólo)\b|^(?:for|always)\b|если|когда|如果|場合/iu;
const times = /\b(?:before|after|while|during|until)\b/i;
const pointers =
  /\b(?:following|follows?|below|these|folgend\w*|suivant\w*|siguientes?|seguint\w*)\b|следующ|以下|下列|다음/iu;

const isSentence = (text: string): boolean => /(?<!\.\.)\p{Sentence_Terminal}["'”’)]*$/u.test(text);

/** Whether items under these words would say something else without them, as under "Never" or "When on call". */
export const governs = (text: string): boolean =>
  wordsOf(text).some(isNegation) ||
  text.search(unspacedNegations) >= 0 ||
  warnings.test(text) ||
  conditions.test(text) ||
  // Within a finished sentence, a time belongs to that sentence.
  (isSentence(text) ? text.search(times) === 0 : times.test(text));

/** Whether a paragraph is about what comes after it: it is no finished sentence, or it points there. */
export const leadsIn = (text: string): boolean => !isSentence(text) || pointers.test(text);

/** Such as "Never:", to stand before an item. */
export const asLead = (text: string): string => (/[\p{Term}…]$/u.test(text) ? text : `${text}:`);
