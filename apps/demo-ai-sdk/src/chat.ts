import { createInterface } from 'node:readline';
import type { Playbook } from '@ace/core';
import { oneLine, printNote } from 'demo-kit';
import type { Assistant } from './assistant.ts';

const help = `Ask a question, or:
  /wrong CORRECTION   correct the last answer, as in "/wrong Returns are open for 60 days."
  /playbook           list the lessons
  /approve ID         let in a lesson that waits
  /retire ID          take a lesson out
  /keep ID ID         let two conflicting lessons both stand
  /quit`;

async function printConflicts(playbook: Playbook): Promise<void> {
  for (const { older, newer } of await playbook.conflicts()) {
    console.log(`These two may conflict. Type "/retire ${older.id}" or "/keep ${older.id} ${newer.id}".`);
    for (const { id, content } of [older, newer]) console.log(`  ${id}  ${oneLine(content)}`);
  }
}

export async function chat(assistant: Assistant, input: NodeJS.ReadableStream = process.stdin): Promise<void> {
  const playbook = assistant.ace.playbook();
  let lastRunId: string | undefined;

  async function respond(line: string): Promise<void> {
    const [command, ...words] = line.split(/\s+/);
    if (!line.startsWith('/')) {
      const { answer, runId } = await assistant.ask(line);
      lastRunId = runId;
      console.log(oneLine(answer, 2000));
    } else if (command === '/wrong' && words.length > 0) {
      if (!lastRunId) return printNote('Ask a question first.');
      const progress = async (): Promise<string> =>
        [(await playbook.get()).revision, (await playbook.proposals()).length].join();
      const before = await progress();
      await assistant.correct(lastRunId, words.join(' '));
      if ((await progress()) === before) printNote('Nothing new was learned. State the right rule in full.');
      await printConflicts(playbook);
    } else if (command === '/approve' && words[0]) {
      await playbook.approve(words[0]);
    } else if (command === '/playbook') {
      const { bullets } = await playbook.get();
      if (bullets.length === 0) printNote('No lessons yet.');
      for (const { id, content } of bullets) console.log(`  ${id}  ${oneLine(content, 300)}`);
      await printConflicts(playbook);
    } else if ((command === '/retire' || command === '/keep') && words[0]) {
      const { applied } = await playbook.apply([
        command === '/keep' ? { type: 'keep', ids: words } : { type: 'retire', id: words[0] },
      ]);
      if (command === '/keep' && applied.length > 0) printNote('Both stand.');
    } else {
      printNote(help);
    }
  }

  printNote(help);
  const lines = createInterface({ input, output: process.stdout, prompt: '> ' });
  let isOpen = true;
  lines.once('close', () => {
    isOpen = false;
  });
  lines.prompt();
  for await (const typed of lines) {
    const line = typed.trim();
    if (line === '/quit') break;
    // One failed question, such as one too long for the model, does not end the conversation.
    if (line !== '') await respond(line).catch((error: Error) => console.error(oneLine(error.message, 400)));
    if (isOpen) lines.prompt();
  }
  lines.close();
}
