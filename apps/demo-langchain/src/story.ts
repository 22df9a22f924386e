import { describeScore, printAnswer, printHeading } from 'demo-kit';
import type { TicketDatabase } from './database.ts';
import type { Desk } from './desks.ts';
import type { Dispatcher } from './dispatcher.ts';

interface Result {
  right: number;
  total: number;
}

/** Prints what the database saw, and gives whether the first try was right. */
function report(database: TicketDatabase, ticket: number, text: string): boolean {
  const attempts = database.attempts(ticket);
  const isRight = attempts[0]?.accepted === true;
  const tries = attempts.map(({ team, accepted }) => `${team} ${accepted ? 'took it' : 'refused'}`);
  printAnswer(text, tries.join(', then ') || 'The agent did not call the tool.', isRight);
  return isRight;
}

async function exam(dispatcher: Dispatcher, database: TicketDatabase, desk: Desk): Promise<Result> {
  const result = { right: 0, total: 0 };
  for (const { name, unseen } of desk.topics) {
    for (const text of unseen) {
      const ticket = database.open(text, name);
      await dispatcher.examine(ticket, text);
      result.right += Number(report(database, ticket, text));
      result.total += 1;
    }
  }
  return result;
}

export async function tellStory(
  dispatcher: Dispatcher,
  database: TicketDatabase,
  desk: Desk,
): Promise<{ before: Result; after: Result }> {
  printHeading('1. Tickets come in. These get one try each, and are never learned from.');
  const before = await exam(dispatcher, database, desk);
  console.log(`  Right at the first try: ${describeScore(before)}`);

  printHeading("2. The agent works on other tickets. Its only teacher is the tool's error.");
  for (const { name, practice } of desk.topics) {
    const ticket = database.open(practice, name);
    await dispatcher.dispatch(ticket, practice);
    report(database, ticket, practice);
    // A server would leave learning to the background. The demo waits, so as to show each lesson as it comes.
    await dispatcher.ace.flush();
  }

  printHeading('3. The first tickets come in again.');
  const after = await exam(dispatcher, database, desk);

  printHeading(`Right at the first try. Before: ${describeScore(before)}. After: ${describeScore(after)}.`);
  return { before, after };
}
