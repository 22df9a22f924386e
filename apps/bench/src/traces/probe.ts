import { liveMegabytes } from '../heap.ts';

// Loaded into the `ace` command. It puts the clock forward, and tells what the process used when it exits.

const days = Number(process.env.ACE_BENCH_DAYS_AHEAD);
if (days > 0) {
  const RealDate = Date;
  const now = (): number => RealDate.now() + days * 86_400_000;
  globalThis.Date = new Proxy(RealDate, {
    construct: (target, given) => Reflect.construct(target, given.length > 0 ? given : [now()]),
    get: (target, key) => (key === 'now' ? now : Reflect.get(target, key)),
  });
}

// A cap on the heap would not do: under a low one, V8 collects all the time and takes ten times as long.
const sizes: number[] = [];
setInterval(() => sizes.push(liveMegabytes()), 15_000).unref();

process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  console.error(JSON.stringify({ cpuSeconds: (user + system) / 1e6, megabytes: Math.max(...sizes, liveMegabytes()) }));
});
