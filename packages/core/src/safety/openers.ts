/**
 * Lessons start with these too often for their capital to mark a name. Grammar cannot stand in for the list: "Quote
 * the price" and "Ann the owner" look alike. So leave out any word that is also a common name, such as "bill",
 * "chase", "grant", "mark", "page", "price" or "skip".
 */
export const openers: ReadonlySet<string> = new Set(
  (
    'accept acknowledge add address adjust advise allow answer apologise apologize apply approve ask assign assume ' +
    'attach begin book calculate call cancel change charge check choose cite clarify classify close collect compare ' +
    'complete compute confirm consider contact continue convert copy correct count create decline define delete ' +
    'describe determine direct display double edit end enter escalate exclude explain extract fetch fill filter find ' +
    'finish fix flag follow format forward get give greet handle identify ignore include inform inspect issue keep ' +
    'label leave let limit list load log look match mention move note notify obtain offer omit open order output ' +
    'parse pass pay pick prefer prepare present print proceed process provide put query quote read recommend record ' +
    'refer refund refunds refuse reject remind remove repeat replace reply report request require reset resolve ' +
    'respond retrieve retry return returns review round route run save say schedule search select send set share ' +
    'ship show sign sort specify split start state stop store submit subtract suggest summarise summarize take tell ' +
    'test thank track transfer translate treat try update use validate verify wait warn write ' +
    'after although because before during first however instead once only otherwise since unless until where while'
  ).split(' '),
);
