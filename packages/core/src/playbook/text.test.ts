import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addAll, contentsOf, setUp } from '../../test/setup.ts';
import { fingerprintOf, wordsOf } from './text.ts';

it('finds the words that the segmenter finds in the whole text', () => {
  const segmenter = new Intl.Segmenter('en', { granularity: 'word' });
  const unit = fc.constantFrom(...'aaeb17    .,:;!?"()\'_-@$\né退款ไทย', 'refund', '30');
  const property = fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
    const segments = [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike);
    expect(wordsOf(text)).toEqual(segments.map(({ segment }) => segment));
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

describe('two rules', () => {
  it.each([
    ['Split the fields on ",".', 'Split the fields on ";".'],
    ["Split the fields on ','.", "Split the fields on ';'."],
    ['Split the fields on , here.', 'Split the fields on ; here.'],
    ['End each reply with !', 'End each reply with ?'],
    ['Indent with "  ".', 'Indent with "    ".'],
    ['Write the month as mm.', 'Write the month as MM.'],
    ['Format dates as yyyy-mm-dd.', 'Format dates as yyyy-MM-dd.'],
    ['Format years with %y.', 'Format years with %Y.'],
    ['Format months with m.', 'Format months with M.'],
    ['Call grep with -r.', 'Call grep with -R.'],
    ['CALL GREP WITH -r.', 'CALL GREP WITH -R.'],
    ['Give speeds in Mb.', 'Give speeds in MB.'],
    ['Set the status to pending.', 'Set the status to PENDING.'],
    ['Answer "yes" alone.', 'Answer "Yes" alone.'],
    ['Return true for it.', 'Return True for it.'],
    ['Read from /users.', 'Read from /Users.'],
    ['Send the field userid.', 'Send the field userId.'],
    ['Write strings as "text".', "Write strings as 'text'."],
    ['Write "a hour" there.', 'Write "an hour" there.'],
    ['No refunds are allowed.', 'No, refunds are allowed.'],
    ['用“，”分隔字段。', '用“；”分隔字段。'],
    ['月份写作mm。', '月份写作MM。'],
    ['Указывайте мощность в мВт.', 'Указывайте мощность в МВт.'],
  ])('differ, and are listed as a conflict: %s and %s', async (first, second) => {
    const embed = async (texts: string[]) => texts.map(() => Float32Array.of(1));
    for (const embedder of [undefined, { id: 'blind', embed }]) {
      const { playbook } = setUp({ embedder });
      await addAll(playbook, first, second);
      expect(await contentsOf(playbook)).toEqual([first, second]);
      if (embedder) expect(await playbook.conflicts()).toHaveLength(1);
    }
  });

  it.each([
    ['The limit is 10².', 'The limit is 102.'],
    ['Offer plan A first.', 'Offer plan first.'],
    ['Give a few details.', 'Give few details.'],
    ['Use the de locale.', 'Use the el locale.'],
    ['Set a = 1.', 'Set = 1.'],
  ])('differ: %s and %s', (first, second) => {
    expect(fingerprintOf(first)).not.toBe(fingerprintOf(second));
  });

  it.each([
    ['Always paginate results.', 'always paginate the results'],
    ['Always paginate results.', 'ALWAYS PAGINATE RESULTS!'],
    ['Always paginate results.', 'Please, **always** Paginate Results'],
    ["Don't guess a currency.", 'Do NOT guess the currency.'],
    ['Don’t guess — ask.', "don't guess; ask"],
    ['Say "thank you."', 'Say ‘thank you’.'],
    ['Answer `lost_parcel`.', 'Answer lost_parcel'],
    ['Всегда проверяйте счёт.', 'ВСЕГДА проверяйте счет'],
    ['Prüfe immer die Straße.', 'PRÜFE IMMER STRASSE'],
    ['Vérifiez toujours l’adresse !', 'vérifiez toujours adresse'.normalize('NFD')],
    ['¡Pagina siempre los resultados!', 'pagina siempre resultados'],
    ['İadeleri sınırla.', 'iadeleri sınırla'],
    ['Ελέγχετε τους κωδικούς.', 'ΕΛΈΓΧΕΤΕ ΚΩΔΙΚΟΎΣ'],
    ['تحقَّق من العملة، دائمًا؟', 'تحقق من عملة دائما'],
    ['हमेशा मुद्रा जाँचें।', 'हमेशा  मुद्रा जाँचें'],
    ['退款前，用 API 检查货币！', '退款前用API检查货币'],
    ['退款前,请检查货币.', '退款前请检查货币。'],
    ['ページ分割を、使う。', 'ﾍﾟｰｼﾞ分割を使う'],
    ['항상 통화를 확인해 주세요.', '항상 통화를 확인해주세요'],
    ['ตรวจสอบ สกุลเงิน', 'ตรวจสอบ\u200bสกุลเงิน'],
  ])('are one: %s and %s', async (first, second) => {
    const { playbook } = setUp();
    await addAll(playbook, first, second);
    expect(await contentsOf(playbook)).toEqual([first]);
  });
});

it.each([
  ['Paris.', '"paris"', 0],
  ['YES', 'yes', 0],
  ['b', 'B', 0],
  ['a hour', 'an hour', 1],
  ['grep -r', 'grep -R', 1],
])('the answer %s, where %s is expected, gives %i failures', async (output, expected, failures) => {
  const { ace, calls } = setUp({ successSampleRate: 0 });
  await ace.learn([{ input: 'Q', output, feedback: { expected } }]);
  expect(calls('reflector')).toHaveLength(failures);
});
