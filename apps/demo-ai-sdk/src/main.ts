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
import { openAssistant } from './assistant.ts';
import { chat } from './chat.ts';
import { shops } from './shops.ts';
import { tellStory } from './story.ts';

const options = addModelOptions(new Command('npm start --'))
  .description("A shop's support assistant gets the rules wrong, is corrected, and learns.")
  .option('--fresh', 'start with an empty playbook')
  .option('--chat', 'ask and correct the assistant yourself')
  .addOption(new Option('--shop <name>', 'whose rules to learn').choices(Object.keys(shops)).default('bikes'))
  .parse()
  .opts<ModelOptions & { fresh?: boolean; chat?: boolean; shop: keyof typeof shops }>();

await runCommand(async () => {
  const shop = shops[options.shop];
  const file = join(import.meta.dirname, '..', `${options.shop}.db`);
  const models = await openModels(options);
  if (options.fresh) removeDatabase(file);
  const assistant = openAssistant(shop.name, models, file);
  try {
    // Loading takes longer than a request would wait for it.
    await models.embedder.load();
    const { bullets } = await assistant.ace.playbook().get();
    console.log(`The support assistant of ${shop.name}, on ${models.label}.`);
    printNote(`It starts with ${bullets.length} lessons, kept in ${relative(process.cwd(), file)}.`);
    printLearning(assistant.ace);
    if (options.chat) return await chat(assistant);
    await tellStory(assistant, shop);
    printNote('Next: "npm start -- --chat" to correct it yourself, or "npm start -- --fresh" to start over.');
  } finally {
    await assistant.close();
    await models.close();
  }
});
