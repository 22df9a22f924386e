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
import { openDatabase } from './database.ts';
import { desks } from './desks.ts';
import { openDispatcher } from './dispatcher.ts';
import { tellStory } from './story.ts';

const options = addModelOptions(new Command('npm run demo:langchain --'))
  .description("A LangChain agent sends tickets to the wrong teams, and learns from its tool's errors.")
  .option('--fresh', 'start with no tickets and an empty playbook')
  .addOption(new Option('--desk <name>', 'whose tickets to dispatch').choices(Object.keys(desks)).default('office'))
  .parse()
  .opts<ModelOptions & { fresh?: boolean; desk: keyof typeof desks }>();

await runCommand(async () => {
  const desk = desks[options.desk];
  const ticketFile = join(import.meta.dirname, '..', `${options.desk}-tickets.db`);
  const playbookFile = join(import.meta.dirname, '..', `${options.desk}-playbook.db`);
  const models = await openModels(options);
  if (options.fresh) for (const file of [ticketFile, playbookFile]) removeDatabase(file);
  const database = openDatabase(ticketFile, desk);
  const dispatcher = openDispatcher(database, models, playbookFile);
  try {
    // Loading takes longer than a request would wait for it.
    await models.embedder.load();
    const { bullets } = await dispatcher.ace.playbook().get();
    console.log(`The dispatcher of ${desk.name}, on ${models.label}.`);
    printNote(`It starts with ${bullets.length} lessons, kept in ${relative(process.cwd(), playbookFile)}.`);
    printLearning(dispatcher.ace);
    await tellStory(dispatcher, database, desk);
    printNote('Next: "npm run demo:langchain -- --fresh" to start over, or "--desk town" for another desk.');
  } finally {
    await dispatcher.close();
    database.close();
    await models.close();
  }
});
