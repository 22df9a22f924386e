import { CliError, messageOf } from './errors.ts';

/** `purpose` is what the user asked for, such as `--model openai:…`. */
export async function importPeer<Module>(name: string, purpose: string, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    const missing = /Cannot find package '([^']+)'/.exec(messageOf(error))?.[1];
    if (missing) throw new CliError(`${purpose} needs the package ${missing}, which is not installed beside @ace/cli.`);
    throw new CliError(`${purpose} needs the package ${name}, which could not be loaded: ${messageOf(error)}`);
  }
}
