import { join } from 'node:path';
import { Command } from 'commander';
import { addModelOptions, type ModelOptions, openModels, removeDatabase, runCommand } from 'demo-kit';
import { execa } from 'execa';

const options = addModelOptions(new Command('npm run demo:next --'))
  .description('A Next.js chat that learns from thumbs and comments, with Studio for its staff.')
  .option('--fresh', 'start with an empty playbook')
  .option('--port <number>', 'on loopback', '3000')
  .parse()
  .opts<ModelOptions & { fresh?: boolean; port: string }>();

await runCommand(async () => {
  const models = await openModels(options);
  if (options.fresh) removeDatabase(join(import.meta.dirname, 'ace.db'));
  const { provider, id, baseURL = '', apiKey = '' } = models.endpoint;
  const env = {
    ...{ MODEL_PROVIDER: provider, MODEL_ID: id, MODEL_URL: baseURL, MODEL_KEY: apiKey },
    MODEL_IS_LOCAL: String(models.isLocal),
    NEXT_TELEMETRY_DISABLED: '1',
  };
  const run = execa({ cwd: import.meta.dirname, preferLocal: true, stdio: 'inherit', env, reject: false });
  const { exitCode } = await run`next dev --hostname 127.0.0.1 --port ${options.port}`;
  process.exitCode = exitCode;
  await models.close();
});
