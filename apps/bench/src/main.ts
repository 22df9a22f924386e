import { Command, Option } from 'commander';
import { addModelOptions, type ModelOptions, openModels, runCommand } from 'demo-kit';
import type { FalseFeedbackOptions } from './clinc/false-feedback.ts';
import { addProductionCommands } from './production/index.ts';
import { addTaskCommands, counts, cwd, dataOption, userPath } from './task-commands.ts';
import { addWorkBenchCommands } from './workbench/commands.ts';

interface Options {
  short?: boolean;
  data?: string;
  only?: string;
}

const program = new Command('npm run bench --');
addTaskCommands(program);
addWorkBenchCommands(program);
addProductionCommands(program);

/** Each is loaded only when it is run, so that one does not weigh on another's heap or timings. */
function check(name: string, description: string, run: (options: Options) => Promise<unknown>): Command {
  return program
    .command(name)
    .description(description)
    .action((options: Options) => runCommand(async () => void (await run(options))));
}
const short = ['--short', 'a smaller version, as in CI'] as const;

check('versus', 'measure what learning costs, beside Ax', async (options) =>
  (await import('./versus/versus.ts')).measureVersus(options),
)
  .option(...short)
  .option('--only <part>', 'bytes, calls, time, prefix, delta or import')
  .addOption(dataOption());
check('verdicts', 'simulate how often training claims a gain that is not there', async (options) =>
  (await import('./simulations/verdicts.ts')).simulateVerdicts(options),
).option(...short);
check('load-rows', 'check that data files load in linear time', async () =>
  (await import('./load-rows.ts')).measureLoadRows(),
);
check('traces', 'read 100,000 conversations, and learn them twice on SQLite', async (options) =>
  (await import('./traces/traces.ts')).measureTraces(options),
).option(...short);
check('heap', 'check that memory levels off over 20,000 runs in 5,000 scopes', async () =>
  (await import('./heap.ts')).measureHeap(),
);
check('soak', 'run ten times the usual load on each store, and show what grows', async (options) =>
  (await import('./soak/soak.ts')).measureSoak(options),
)
  .addOption(new Option('--store <kind>', 'one store, instead of all').choices(['memory', 'sqlite', 'postgres']))
  .option(...short);
check('screens', "measure the screens' false alarms and catch rate", async (options) =>
  (await import('./screens/screens.ts')).measureScreens(options),
).addOption(dataOption());

check('patterns', 'check that no pattern takes more than linear time', async (options) =>
  (await import('./patterns/patterns.ts')).measurePatterns(options),
).option(...short);
check('rollback', 'simulate autoRollback, with and without a drop in scores', async (options) =>
  (await import('./simulations/rollback.ts')).simulateRollback(options),
).option(...short);
check('lift', "simulate the lift's interval under daily looks", async (options) =>
  (await import('./simulations/lift.ts')).simulateLift(options),
).option(...short);
check('duplicates', 'time the search for duplicates, and a large import', async (options) =>
  (await import('./duplicates/duplicates.ts')).measureDuplicates(options),
)
  .option(...short)
  .addOption(dataOption());
check('duplicate-quality', 'count the opposite sentences that are combined as duplicates', async (options) =>
  (await import('./duplicates/quality.ts')).measureDuplicateQuality(options),
).addOption(dataOption());
check('clinc', 'count the inputs that `select` sends a lesson, in the taught domain and outside it', async (options) =>
  (await import('./clinc/floor.ts')).measureFloor(options),
)
  .addOption(dataOption())
  .addOption(new Option('--playbook <file>', 'an export of learned lessons, in place of stand-ins').argParser(userPath))
  .option('--embedder <source>', 'a local embedder other than MiniLM, or "none"')
  .option('--test', 'score the test rows, in place of the validation rows');
addModelOptions(program.command('clinc-false'))
  .description('learn banking intents with a fifth of the labels false, with trials and without')
  .addOption(dataOption().makeOptionMandatory())
  .option('--test', 'score the test rows, in place of the validation rows')
  .option('--rows <training/scored>', 'take only so many rows of each intent', counts(2))
  .option('--fresh', 'drop what earlier runs saved')
  .addOption(new Option('--playbook <file>', 'write what the true labels taught, for `clinc`').argParser(userPath))
  .action((options: ModelOptions & Omit<FalseFeedbackOptions, 'cwd'>) =>
    runCommand(async () => {
      const { measureFalseFeedback } = await import('./clinc/false-feedback.ts');
      const models = await openModels(options);
      await measureFalseFeedback(models, { ...options, cwd }).finally(models.close);
    }),
  );
addModelOptions(program.command('corrections'))
  .description("teach a shop's rules by one correction each, with default options")
  .addOption(new Option('--shop <name>', 'whose rules to learn').choices(['bikes', 'cameras']).default('bikes'))
  .action((options: ModelOptions & { shop: 'bikes' | 'cameras' }) =>
    runCommand(async () => {
      const { shops } = await import('../../demo-ai-sdk/src/shops.ts');
      const { measureCorrections } = await import('./corrections/corrections.ts');
      const models = await openModels(options);
      await measureCorrections(shops[options.shop], models).finally(models.close);
    }),
  );
check('overhead', 'measure the time that each adapter adds to a call', async (options) =>
  (await import('./overhead/overhead.ts')).measureOverhead(options),
)
  .option(...short)
  .addOption(new Option('--only <learner>', 'with the learner idle, or at work').choices(['idle', 'learning']));
check('stalls', 'measure the longest time for which long work holds the event loop', async (options) =>
  (await import('./stalls/stalls.ts')).measureStalls(options),
)
  .option(...short)
  .option('--only <words>', 'the cases with these words in their name');

await program.parseAsync();
