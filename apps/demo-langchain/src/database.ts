import { DatabaseSync } from 'node:sqlite';
import type { Desk } from './desks.ts';

export interface TicketDatabase {
  teams: string[];
  /** Files a ticket, and gives its number. */
  open(text: string, topic: string): number;
  /** Throws unless the team owns the ticket's topic. */
  assign(ticket: number, team: string): void;
  /** The teams that were tried for a ticket, in order. */
  attempts(ticket: number): { team: string; accepted: boolean }[];
  close(): void;
}

const schema = `
  create table if not exists topics (name text primary key, owner text not null);
  create table if not exists tickets (
    id integer primary key, text text not null, topic text not null references topics, team text
  );
  create table if not exists attempts (
    id integer primary key, ticket integer not null references tickets, team text not null, accepted integer not null
  );`;

/** The company's own database. It knows nothing of ACE, and the agent cannot read its `topics`. */
export function openDatabase(file: string, desk: Desk): TicketDatabase {
  const database = new DatabaseSync(file);
  database.exec(schema);
  const addTopic = database.prepare('insert or ignore into topics values (?, ?)');
  for (const { name, team } of desk.topics) addTopic.run(name, team);

  return {
    teams: database
      .prepare('select distinct owner from topics order by owner')
      .all()
      .map(({ owner }) => String(owner)),

    open: (text, topic) =>
      Number(database.prepare('insert into tickets (text, topic) values (?, ?)').run(text, topic).lastInsertRowid),

    assign(ticket, team) {
      const row = database
        .prepare('select topic, owner from tickets join topics on name = topic where id = ?')
        .get(ticket);
      if (!row) throw new Error(`There is no ticket ${ticket}.`);
      const isOwner = row.owner === team;
      database
        .prepare('insert into attempts (ticket, team, accepted) values (?, ?, ?)')
        .run(ticket, team, Number(isOwner));
      if (!isOwner) throw new Error(`Only Team ${row.owner} handles ${row.topic}.`);
      database.prepare('update tickets set team = ? where id = ?').run(team, ticket);
    },

    attempts: (ticket) =>
      database
        .prepare('select team, accepted from attempts where ticket = ? order by id')
        .all(ticket)
        .map(({ team, accepted }) => ({ team: String(team), accepted: accepted === 1 })),

    close: () => database.close(),
  };
}
