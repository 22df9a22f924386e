import { Argument, Command } from 'commander';
import { checkMastra } from './mastra.ts';
import { checkNext } from './next.ts';
import { oldSets } from './old-sets.ts';
import { checkOldSet } from './oldest.ts';

const checks: Record<string, () => Promise<void>> = {
  ...Object.fromEntries(Object.entries(oldSets).map(([name, set]) => [`old-${name}`, () => checkOldSet(set)])),
  'next-app': checkNext,
  'mastra-app': checkMastra,
};

const { processedArgs } = new Command('npm run test:apps --')
  .description('Installs the tarballs of `npm run pack` in apps outside the checkout, and uses them there.')
  .addArgument(new Argument('[checks...]').choices(Object.keys(checks)).default(Object.keys(checks)))
  .parse();

for (const name of processedArgs[0] as string[]) {
  const start = performance.now();
  const failure = await checks[name]?.().catch((error: Error) => error);
  console.log(`${failure ? 'Not ok' : 'ok'}  ${name} (${Math.round((performance.now() - start) / 1000)} s)`);
  if (failure) console.error(failure.stack);
  if (failure) process.exitCode = 1;
}
