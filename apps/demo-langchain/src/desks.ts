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
  campus: {
    name: "a university's student desk",
    topics: [
      {
        team: 'Amber',
        name: 'timetables',
        practice: 'Two of my lectures are at the same hour.',
        unseen: ['Where can I see my class schedule?', 'My seminar is missing from the timetable.'],
      },
      {
        team: 'Birch',
        name: 'tuition fees',
        practice: 'I was charged too much tuition.',
        unseen: ['When is the next fee payment due?', 'I need a receipt for my course fees.'],
      },
      {
        team: 'Cedar',
        name: 'the library',
        practice: 'I cannot renew my library book.',
        unseen: ['I lost a book that I borrowed.', 'How late is the reading room open?'],
      },
      {
        team: 'Delta',
        name: 'housing',
        practice: 'The heating in my dorm room is broken.',
        unseen: ['I want to move to another student residence.', 'My roommate is too loud at night.'],
      },
      {
        team: 'Ember',
        name: 'exams',
        practice: 'I was ill and missed my exam.',
        unseen: ['When are the test results published?', 'I would like to resit my final.'],
      },
    ],
  },
} satisfies Record<string, Desk>;
