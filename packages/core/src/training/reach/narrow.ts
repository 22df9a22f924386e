import { maxContextLength } from '../../playbook/operation-schema.ts';
import { trimText } from '../../playbook/text.ts';
import type { Operation } from '../../playbook/types.ts';
import type { RunRecord } from '../../runs/types.ts';
import { casesOf } from '../../search/exceptions.ts';
import { contextsOf, exceptionsOf } from '../../search/ranking.ts';
import { standardOf } from '../../trials/standard.ts';
import { isWorse, Trial } from '../../trials/trial.ts';
import { Allowance } from '../../trials/types.ts';
import type { Copy } from '../copy.ts';
import { labelOf, takesContexts } from './contexts.ts';

/** With the contexts, as many as fit in a bullet's metadata. */
const maxExceptions = 6;
const maxRounds = 3;

/**
 * A lesson's trial knows only the examples that came before it. So an example that failed is answered once more, with
 * its most relevant bullet and without. If that bullet does it harm, the example becomes one of its exceptions.
 */
export async function narrow(copy: Copy, run: RunRecord): Promise<void> {
  const { retrieval, settings } = copy;
  const standard = standardOf(run, settings.passScore);
  if (!settings.select || !settings.trial || !standard || labelOf({ run, standard })) return;
  const [input = '', known] = [run.input, { run, standard }];
  const exception = trimText(input, maxContextLength);
  const trial = new Trial(copy, await copy.cache.fresh(run.scope), new Allowance(2 * maxRounds));

  // The next bullet takes the place of one that is kept away, and may be no better.
  for (let round = 0; round < maxRounds; round += 1) {
    const chain = await copy.cache.fresh(run.scope);
    const sent = await retrieval.bulletsFor(chain, input, {});
    const bullet = (await retrieval.relevantTo(chain, input)).find((entry) => sent.includes(entry));
    if (!bullet || !takesContexts(bullet) || contextsOf(bullet).length === 0) return;
    if (casesOf(bullet).includes(exception)) return;

    const answer = (bullets: typeof sent, isAgain = false): ReturnType<Trial['examine']> =>
      trial.examine(known, { bullets, text: retrieval.blockOf(bullets).text, isAgain });
    const withIt = await answer(sent);
    const without = withIt?.passes === false ? await answer(sent.filter((entry) => entry !== bullet)) : undefined;
    const isHarmed = (result: typeof withIt): boolean => result?.passes === false && isWorse(result, without);
    if (!isHarmed(withIt)) return;
    // Its first try was chosen for having failed, which may have been chance.
    if (retrieval.blockOf(sent).text === run.block?.text && !isHarmed(await answer(sent, true))) return;

    const { id, metadata } = bullet;
    const exceptions = [...exceptionsOf(bullet), exception];
    const operation: Operation =
      exceptions.length > maxExceptions
        ? { type: 'retire', id, reason: `it did harm to ${exceptions.length} examples` }
        : { type: 'update', id, metadata: { ...metadata, exceptions } };
    await copy.writer.apply(run.scope, { operations: [{ operation, runIds: [run.id] }] }, { source: 'trained' });
  }
}
