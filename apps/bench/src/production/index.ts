import { type Command, Option } from 'commander';
import { runCommand } from 'demo-kit';
import type { Bench, StoreKind } from './databases.ts';

const storeKinds: StoreKind[] = ['sqlite', 'postgres'];

export function addProductionCommands(program: Command): void {
  function add(name: string, description: string, load: () => Promise<Bench>): void {
    program
      .command(name)
      .description(description)
      .addOption(new Option('--store <kind>', 'one store, instead of both').choices(storeKinds))
      .option('--short', 'a smaller version, as in CI')
      .action(({ store, short = false }: { store?: StoreKind; short?: boolean }) =>
        runCommand(async () => {
          const [{ runOn }, bench] = await Promise.all([import('./databases.ts'), load()]);
          for (const kind of store ? [store] : storeKinds) await runOn(kind, bench, short);
        }),
      );
  }

  add('chaos', 'check that feedback counts once while processes, the database and the model fail', async () => {
    return (await import('./chaos.ts')).measureChaos;
  });
  add('tenants', 'check memory, isolation and the cost of a request over 1,000 tenants', async () => {
    return (await import('./tenants.ts')).measureTenants;
  });
  add('users', 'check the cost of a request when 10,000 users have lessons of their own', async () => {
    return (await import('./users.ts')).measureUsers;
  });
  add('forget', "check that forgotten text is nowhere in the database's bytes", async () => {
    return (await import('./forget.ts')).measureForget;
  });
  add('limits', 'check that input past each limit is refused or trimmed, under a memory cap', async () => {
    return (await import('./limits.ts')).measureLimits;
  });
  add('search', 'check that a search among 100,000 runs takes at most 3 times as long as among 10,000', async () => {
    return (await import('./search.ts')).measureSearch;
  });
  add('writes', 'check that a loop of 40 tools sends at most 5 times the bytes that it stores', async () => {
    return (await import('./writes.ts')).measureWrites;
  });
}
