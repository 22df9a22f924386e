export interface Food {
  /** Finds its name in a request or on a label. */
  pattern: RegExp;
  /** How long it keeps in this kitchen. The agent is never given this. */
  days: number;
  /** What a cook says on the shift that is learned from. */
  request: string;
  /** Requests that are only scored. */
  unseen: string[];
}

export interface Kitchen {
  /** Foods on the food safety chart, which the audit checks. */
  charted: (Food & { name: string })[];
  /** House recipes, which only the chef knows. */
  recipes: (Food & { correction: string })[];
}

/** The demo's prompt and settings were tuned on `bistro` alone. Its figures come from `cantina`. */
export const kitchens = {
  cantina: {
    charted: [
      {
        name: 'Black beans',
        pattern: /beans/i,
        days: 4,
        request: 'Label the black beans.',
        unseen: ['The pot of beans has cooled, tag it please.', 'I need a sticker for two trays of black beans.'],
      },
      {
        name: 'Raw shrimp',
        pattern: /shrimp/i,
        days: 2,
        request: 'I need a label for the raw shrimp.',
        unseen: ['Just peeled a box of shrimp for the walk-in.', 'Date this bowl of shrimp for me.'],
      },
      {
        name: 'Pickled jalapenos',
        pattern: /jalapeno/i,
        days: 21,
        request: 'Print a label for the pickled jalapenos.',
        unseen: ['New jar of jalapenos going on the shelf.', 'Can you tag the jalapenos I pickled?'],
      },
      {
        name: 'Grated cheese',
        pattern: /cheese/i,
        days: 6,
        request: 'One label for grated cheese, please.',
        unseen: ['I grated the cheese for tonight, it needs a date.', 'Sticker for the cheese tub.'],
      },
    ],
    recipes: [
      {
        pattern: /guacamole/i,
        days: 1,
        request: 'Label the guacamole.',
        correction: 'No, our guacamole keeps for 1 day.',
        unseen: ['Fresh guacamole is ready for the fridge.', 'Tag this pan of guacamole, please.'],
      },
      {
        pattern: /\bmole/i,
        days: 9,
        request: 'I need a label for the mole sauce.',
        correction: 'Wrong. The mole keeps for 9 days.',
        unseen: ['The mole is done and chilled.', 'Can I get a date on this batch of mole?'],
      },
      {
        pattern: /horchata/i,
        days: 3,
        request: 'Print a label for the horchata.',
        correction: 'Horchata is good for 3 days here.',
        unseen: ['Two jugs of horchata going in the cooler.', 'Sticker for the horchata I just blended.'],
      },
      {
        pattern: /chipotle/i,
        days: 12,
        request: 'One label for the chipotle paste, please.',
        correction: 'Make it 12 days for chipotle paste.',
        unseen: ['I made more chipotle paste, tag it.', 'Date the tub of chipotle for me.'],
      },
    ],
  },
  bistro: {
    charted: [
      {
        name: 'Cooked rice',
        pattern: /rice/i,
        days: 1,
        request: 'Label the cooked rice.',
        unseen: ['The rice has cooled, tag it please.', 'I need a sticker for two trays of rice.'],
      },
      {
        name: 'Chicken stock',
        pattern: /stock/i,
        days: 4,
        request: 'I need a label for the chicken stock.',
        unseen: ['Just strained the stock for the walk-in.', 'Date this pot of chicken stock for me.'],
      },
      {
        name: 'Pickled onions',
        pattern: /onions/i,
        days: 14,
        request: 'Print a label for the pickled onions.',
        unseen: ['New jar of onions going on the shelf.', 'Can you tag the onions I pickled?'],
      },
      {
        name: 'Sliced ham',
        pattern: /\bham\b/i,
        days: 5,
        request: 'One label for sliced ham, please.',
        unseen: ['I sliced the ham for tonight, it needs a date.', 'Sticker for the ham tub.'],
      },
    ],
    recipes: [
      {
        pattern: /aioli/i,
        days: 2,
        request: 'Label the aioli.',
        correction: 'No, our aioli keeps for 2 days.',
        unseen: ['Fresh aioli is ready for the fridge.', 'Tag this bowl of aioli, please.'],
      },
      {
        pattern: /duck|confit/i,
        days: 20,
        request: 'I need a label for the duck confit.',
        correction: 'Wrong. The confit keeps for 20 days.',
        unseen: ['The confit is done and chilled.', 'Can I get a date on this batch of duck?'],
      },
      {
        pattern: /pesto/i,
        days: 6,
        request: 'Print a label for the pesto.',
        correction: 'Pesto is good for 6 days here.',
        unseen: ['Two jars of pesto going in the cooler.', 'Sticker for the pesto I just blended.'],
      },
      {
        pattern: /curd/i,
        days: 8,
        request: 'One label for the lemon curd, please.',
        correction: 'Make it 8 days for lemon curd.',
        unseen: ['I made more lemon curd, tag it.', 'Date the tub of curd for me.'],
      },
    ],
  },
} satisfies Record<string, Kitchen>;
