import { type Browser, chromium } from 'playwright-core';
import which from 'which';

const commands = ['chromium', 'chromium-browser', 'google-chrome'];

// Chromium calls home at every start unless told not to, which is slow and noisy on a closed network.
const flags = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

export function findChromium({ ACE_CHROMIUM: chosen, PATH: path = '' }: NodeJS.ProcessEnv): string {
  const found = (chosen ? [chosen] : commands).map((name) => which.sync(name, { path, nothrow: true })).find(Boolean);
  if (found) return found;
  const cause = chosen ? `ACE_CHROMIUM is "${chosen}", which is not a program.` : 'Chromium is not on PATH.';
  throw new Error(
    `${cause} Install it (on Debian, \`apt-get install chromium\`), or set ACE_CHROMIUM to the path of a Chromium or Chrome.`,
  );
}

/** Headless, with a new profile. The caller closes it. */
export async function launchChromium(): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(process.env), args: flags });
}
