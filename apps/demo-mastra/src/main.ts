import './offline.ts';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { Command, Option } from 'commander';
import {
  addModelOptions,
  type ModelOptions,
  openModels,
  printLearning,
  printNote,
  removeDatabase,
  runCommand,
} from 'demo-kit';
import { kitchens } from './kitchens.ts';
import { openLabeller } from './labeller.ts';
import { tellStory } from './story.ts';

const options = addModelOptions(new Command('npm run demo:mastra --'))
  .description("A kitchen's label printer learns how long food keeps, from a scorer and from the chef.")
  .option('--fresh', 'start with an empty playbook')
  .addOption(new Option('--kitchen <name>', 'whose food to learn').choices(Object.keys(kitchens)).default('cantina'))
  .parse()
  .opts<ModelOptions & { fresh?: boolean; kitchen: keyof typeof kitchens }>();

await runCommand(async () => {
  const kitchen = kitchens[options.kitchen];
  const playbook = join(import.meta.dirname, '..', `${options.kitchen}.db`);
  const models = await openModels(options);
  if (options.fresh) removeDatabase(playbook);
  const spool = join(mkdtempSync(join(tmpdir(), 'labels-')), 'labels.jsonl');
  const labeller = openLabeller(kitchen, models, { playbook, spool });
  try {
    // Loading takes longer than a request would wait for it.
    await models.embedder.load();
    const { bullets } = await labeller.ace.playbook().get();
    console.log(`The label printer of a ${options.kitchen}, on ${models.label}.`);
    printNote(`It starts with ${bullets.length} lessons, kept in ${relative(process.cwd(), playbook)}.`);
    printLearning(labeller.ace);
    await tellStory(labeller, kitchen);
    printNote(`The labels are in ${spool}. To start over: "npm run demo:mastra -- --fresh".`);
  } finally {
    await labeller.close();
    await models.close();
  }
});
