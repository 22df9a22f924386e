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
  town: {
    name: "a town's service desk",
    topics: [
      {
        team: 'Amber',
        name: 'rubbish',
        practice: 'My bin was not emptied this week.',
        unseen: ['The recycling truck skipped our street.', 'Someone dumped garbage behind my house.'],
      },
      {
        team: 'Birch',
        name: 'roads',
        practice: 'There is a deep pothole on my road.',
        unseen: ['The asphalt on the high street is cracked.', 'The lane markings at the junction have faded.'],
      },
      {
        team: 'Cedar',
        name: 'taxes',
        practice: 'My property tax bill is too high.',
        unseen: ['Can I pay my council tax in instalments?', 'I am owed a tax refund.'],
      },
      {
        team: 'Delta',
        name: 'parks',
        practice: 'A tree has fallen in the park.',
        unseen: ['The swing in the playground is broken.', 'The grass in the public garden needs mowing.'],
      },
      {
        team: 'Ember',
        name: 'animals',
        practice: 'A stray dog is roaming our area.',
        unseen: ['I found an injured cat.', 'How do I register my new puppy?'],
      },
    ],
  },
} satisfies Record<string, Desk>;
