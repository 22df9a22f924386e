interface Topic {
  team: string;
  /** The desk's own name for the topic, as its error gives it. */
  name: string;
  /** The ticket that the agent works on and may learn from. */
  practice: string;
  /** Tickets that are only scored. */
  unseen: string[];
}

export interface Desk {
  name: string;
  topics: Topic[];
}

/** The teams' names say nothing of their work, so no model can know who owns what. */
export const desks = {
  office: {
    name: 'an office help desk',
    topics: [
      {
        team: 'Falcon',
        name: 'printers',
        practice: 'The printer on the second floor is jammed.',
        unseen: ['Our printer is out of toner.', 'My pages print with grey stripes.'],
      },
      {
        team: 'Otter',
        name: 'passwords',
        practice: 'I forgot my password.',
        unseen: ['My password has expired.', 'I am locked out of my account.'],
      },
      {
        team: 'Maple',
        name: 'salaries',
        practice: 'My salary was not paid this month.',
        unseen: ['The tax on my payslip looks wrong.', 'My overtime pay is missing.'],
      },
      {
        team: 'Comet',
        name: 'the network',
        practice: 'The wifi keeps dropping.',
        unseen: ['There is no wifi in the meeting room.', 'The internet is very slow today.'],
      },
      {
        team: 'Harbor',
        name: 'parking',
        practice: 'I need a parking permit.',
        unseen: ['Someone parked in my space.', 'The barrier of the car park will not open.'],
      },
    ],
  },
  hotel: {
    name: "a hotel's service desk",
    topics: [
      {
        team: 'Amber',
        name: 'plumbing',
        practice: 'The shower in room 12 is leaking.',
        unseen: ['Water drips from the bathroom tap.', 'The sink is blocked and will not drain.'],
      },
      {
        team: 'Birch',
        name: 'bills',
        practice: 'I was charged twice on my bill.',
        unseen: ['Please send me a copy of my invoice.', 'There is a charge on my card that I do not recognise.'],
      },
      {
        team: 'Cedar',
        name: 'food',
        practice: 'My breakfast order never arrived.',
        unseen: ['Can I get a vegan dinner tonight?', 'The soup from the restaurant was cold.'],
      },
      {
        team: 'Delta',
        name: 'keys',
        practice: 'My key card does not open the door.',
        unseen: ['I lost my room key.', 'The lock on my door is stuck.'],
      },
      {
        team: 'Ember',
        name: 'transport',
        practice: 'I need a taxi to the airport.',
        unseen: ['When does the airport shuttle leave?', 'Please book a cab to the station.'],
      },
    ],
  },
} satisfies Record<string, Desk>;
