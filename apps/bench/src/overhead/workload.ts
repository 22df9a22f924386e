export const instructions = 'You are the support agent of an online shop. Answer briefly, and follow the policy.';

export const questionAt = (index: number): string =>
  `Hello, the kettle in my order ${7000 + index} arrived damaged, and I was charged twice for it. Can I get a refund, or should I ask for a replacement?`;

/** The label is the form in which Ax reads a reply. */
export const answer =
  'Answer: I am sorry about the kettle. I have refunded the second charge, and a replacement will leave our warehouse tomorrow. You need not send the damaged one back.';

export const answerChunks: string[] = answer.split(/(?<=[a-z.,])(?= )/);

const goods = 'kettle laptop sofa bicycle jacket camera mattress printer watch lamp'.split(' ');
const troubles = ['arrives damaged', 'is a week late', 'was charged twice', 'has parts missing', 'fails in warranty'];
const remedies = {
  Refunds: 'refund it to the original card, and say that this takes five days',
  Shipping: 'look up the tracking page first, and only then give a new date',
  Evidence: 'ask for a photo and the order number before you make any offer',
  Escalation: 'hand the case to a manager if it is the second such complaint',
  Tone: 'say sorry once, in the first line, and do not blame the carrier',
  Records: 'note the batch number in the ticket, so that the buyers see it',
};

/** 300 bullets, which nearly fill the default limit of 10,000 tokens. */
export const bullets: { section: string; content: string }[] = Object.entries(remedies).flatMap(([section, remedy]) =>
  goods.flatMap((good) =>
    troubles.map((trouble) => ({ section, content: `When a customer's ${good} ${trouble}, ${remedy}.` })),
  ),
);
