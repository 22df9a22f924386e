export interface Rule {
  /** The one question on which the assistant is corrected. */
  question: string;
  correction: string;
  /** What a right answer must state. */
  fact: RegExp;
  /** Only ever scored, never corrected. */
  unseen: string[];
}

export interface Shop {
  name: string;
  rules: Rule[];
}

const rule = (question: string, correction: string, fact: RegExp, ...unseen: string[]): Rule => ({
  question,
  correction,
  fact,
  unseen,
});

const bikes: Shop = {
  name: 'a bicycle shop',
  rules: [
    rule(
      'How long do I have to return an item?',
      'No, we accept returns within 45 days.',
      /\b45[ -]days?\b/i,
      'I changed my mind about a saddle. Until when can I send it back?',
      "What's your return window?",
    ),
    rule(
      'When is shipping free?',
      'Wrong. Shipping is free on orders over $85.',
      /\$85\b/,
      'How much must I spend to avoid paying for delivery?',
      'Is there a minimum order for free postage?',
    ),
    rule(
      'How long is the warranty on a frame?',
      'Frames have a 6 year warranty.',
      /\b(?:6|six)[ -]years?\b/i,
      'If my frame cracks, for how many years am I covered?',
      'What guarantee comes with your bike frames?',
    ),
    rule(
      'Which carrier delivers my order?',
      'Not quite: all our orders go out with Pelican Express.',
      /Pelican/i,
      'Who will bring the parcel to my door?',
      'What courier company do you use?',
    ),
    rule(
      'What does it cost to have a bike assembled?',
      'Assembly costs $39.',
      /\$39\b/,
      'How much do you charge to put my new bike together?',
      "What's the fee for building up a bicycle?",
    ),
    rule(
      'On which day is the workshop closed?',
      "That's wrong, the workshop is closed on Wednesdays.",
      /Wednesday/i,
      'Is there a weekday when your mechanics are off?',
      'Which day should I avoid for bringing my bike to the workshop?',
    ),
    rule(
      'Do students get a discount?',
      'Students get 12% off.',
      /\b12 ?(?:%|percent)/i,
      "I'm at university. How much can I save?",
      'How big is the price cut with a student card?',
    ),
    rule(
      'How long is a gift card valid?',
      'No. Our gift cards are valid for 18 months.',
      /\b18[ -]months?\b/i,
      'When does my gift voucher expire?',
      'I got a gift card today. How much time do I have to spend it?',
    ),
    rule(
      'What is the deposit for a test ride?',
      'It is $150, actually.',
      /\$150\b/,
      'How much do I have to leave with you to try out a bike?',
      'Do you take a security payment for test riding, and how much?',
    ),
    rule(
      'Where do I collect an online order?',
      'Online orders are collected at our Harbour Street store.',
      /Harbou?r Street/i,
      'I chose click and collect. Where should I go?',
      "What's the pickup location for web purchases?",
    ),
    rule(
      'How long after ordering can I still cancel?',
      'Incorrect. Orders can be cancelled within 90 minutes.',
      /\b90[ -]minutes?\b/i,
      'I just bought the wrong thing. How quickly must I cancel?',
      "What's the deadline for calling off an order?",
    ),
    rule(
      'When is the first free service due?',
      'The first service is due after 350 km.',
      /\b350 ?(?:km|kilomet)/i,
      'How far should I ride before the first check-up?',
      'At what distance does a new bike need servicing?',
    ),
  ],
};

/** Nothing was adjusted to suit this shop. It checks that the gain is not peculiar to the first. */
const cameras: Shop = {
  name: 'a camera shop',
  rules: [
    rule(
      'How long does film developing take?',
      'No, developing takes 9 working days.',
      /\b(?:9|nine) (?:working |business )?days\b/i,
      'I dropped off a roll today. When will the negatives be ready?',
      "What's the turnaround for processing film?",
    ),
    rule(
      'What does a sensor cleaning cost?',
      'A sensor cleaning is $47.',
      /\$47\b/,
      'There is dust on my sensor. How much to get it removed?',
      "What's your price for cleaning a camera's sensor?",
    ),
    rule(
      'How long is the warranty on used lenses?',
      'Wrong, used lenses come with a 7 month warranty.',
      /\b(?:7|seven)[ -]months?\b/i,
      'For how long is second-hand glass guaranteed?',
      'If a pre-owned lens fails, how long am I covered?',
    ),
    rule(
      'Who does your repairs?',
      'We send all repairs to Kestrel Optics.',
      /Kestrel/i,
      'Which company will fix my broken shutter?',
      'Where does my camera go when it needs mending?',
    ),
    rule(
      'When is the photography class?',
      "That's not right. The class is on Thursday evenings.",
      /Thursday/i,
      'What day do you teach beginners to take pictures?',
      "I'd like to join the photo course. When does it meet?",
    ),
    rule(
      'How much is it to rent a tripod?',
      'It is $11 a day.',
      /\$11\b/,
      "What's the daily rate for hiring a tripod?",
      'I need to borrow a tripod tomorrow. What will I pay?',
    ),
    rule(
      'Is there a fee for returning an opened box?',
      'Opened items carry a restocking fee of 8%.',
      /\b8 ?(?:%|percent)/i,
      'I unsealed the package. How much is deducted if I bring it back?',
      'What do you charge for restocking?',
    ),
    rule(
      'How long will you hold an item for me?',
      'No. We hold reserved items for 72 hours.',
      /\b72[ -]hours?\b/i,
      'If I reserve a camera, by when must I come for it?',
      'For how long can you set something aside?',
    ),
    rule(
      'What is the largest print that you make?',
      'Our largest print is 140 cm wide.',
      /\b140 ?(?:cm|centimet)/i,
      'How big can you blow up a photo?',
      "What's the maximum width for a poster print?",
    ),
    rule(
      'Where can customers park?',
      'Customers park in the Juniper Lane garage.',
      /Juniper/i,
      "I'm coming by car. Where do I leave it?",
      'Is there parking near the shop, and where?',
    ),
    rule(
      'In how many instalments can I pay?',
      'Incorrect, you can pay in 14 monthly instalments.',
      /\b(?:14|fourteen)\b/i,
      'Over how many months can I spread the cost?',
      'How many payments does your financing plan have?',
    ),
    rule(
      'What does the newsletter sign-up give me?',
      'New subscribers get a $17 voucher.',
      /\$17\b/,
      'Is there a reward for joining your mailing list?',
      'What do I get if I subscribe to your emails?',
    ),
  ],
};

export const shops = { bikes, cameras };

/** A small model sometimes recites its lessons. An answer that also states other rules' facts is no answer. */
export function isRightAnswer(shop: Shop, rule: Rule, answer: string): boolean {
  return !answer.startsWith('#') && shop.rules.every((each) => each.fact.test(answer) === (each === rule));
}
