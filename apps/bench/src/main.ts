import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { TrainOptions } from '@ace/core';
import { Command, Option } from 'commander';
import { addModelOptions, type ModelOptions, openModels, printNote, runCommand } from 'demo-kit';
import { trainBanking77 } from './banking77.ts';
import { readBanking77 } from './banking77-data.ts';
import { measureHeap } from './heap.ts';
import { scoreNearestExample } from './nearest-example.ts';
import { describeTraining } from './report.ts';

/** npm runs a script from the project's root, whatever folder the user typed the path in. */
const userPath = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

function progressPrinter(): NonNullable<TrainOptions['onProgress']> {
  const startedAt = Date.now();
  return ({ phase, done, total }) => {
    if (done % 25 === 0 || done === total)
      printNote(`${phase} ${done}/${total}, ${Math.round((Date.now() - startedAt) / 1000)} s`);
  };
}

const program = new Command('npm run bench --');

addModelOptions(program.command('banking77'))
  .description('train an AI SDK classifier of bank messages through the middleware')
  .addOption(
    new Option('--data <folder>', 'holds train.csv, val.csv and test.csv').env('ACE_DATA_DIR').makeOptionMandatory(),
  )
  .option('--skip-test', 'leave the test rows alone, as when tuning')
  .option('--out <file>', 'write the full report, with the playbook, as JSON')
  .action((options: ModelOptions & { data: string; skipTest?: boolean; out?: string }) =>
    runCommand(async () => {
      const data = readBanking77(userPath(options.data));
      // A path that cannot be written should fail now, not after the training.
      if (options.out) writeFileSync(userPath(options.out), '', { flag: 'a' });
      const models = await openModels(options);
      try {
        const sizes = `${data.train.length} train, ${data.validation.length} validation and ${data.test.length} test rows`;
        console.log(`Banking77 on ${models.label}: ${sizes}, ${data.labels.length} labels.`);
        if (!options.skipTest) {
          const nearest = await scoreNearestExample(models.embedder, data.train, data.test);
          console.log(
            `For comparison, the label of the nearest training row is right for ${(nearest * 100).toFixed(1)}% of the test rows.`,
          );
        }
        const report = await trainBanking77(models, data, {
          skipTest: options.skipTest ?? false,
          onProgress: progressPrinter(),
        });
        console.log(`\n${describeTraining(report)}`);
        if (options.out) writeFileSync(userPath(options.out), `${JSON.stringify(report, null, 2)}\n`);
        if (report.stopReason !== 'finished') process.exitCode = 1;
      } finally {
        await models.close();
      }
    }),
  );

program
  .command('heap')
  .description('check that memory levels off over 20,000 runs in 5,000 scopes')
  .action(() => runCommand(measureHeap));

await program.parseAsync();
