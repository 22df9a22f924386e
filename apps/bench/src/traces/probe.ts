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

process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  console.error(
    JSON.stringify({ cpuSeconds: (user + system) / 1e6, megabytes: process.resourceUsage().maxRSS / 1024 }),
  );
});
