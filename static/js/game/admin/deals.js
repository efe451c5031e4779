// A deal from the calculator: recorded on the host's word, or put to the players' vote.

import { one } from "../../dom.js";
import { makeOffer } from "../../phones/staff/offer.js";
import { fill, gettext } from "../../words.js";
import { canVote, whenDealAgreed } from "../deal.js";
import { closeDialog } from "../dialogs.js";
import { dealLines } from "../prizes.js";
import { current } from "../store.js";
import { send } from "./commands.js";
import { ask, askWhich } from "./questions.js";

/**
 * @param {string} question
 * @param {import("../deal.js").Agreed} deal
 */
function withTerms(question, deal) {
  const lines = dealLines(current().game, deal).map(([name, amount]) =>
    fill(gettext("%(name)s: %(amount)s"), { name, amount }),
  );
  return [fill(question, { method: deal.method }), ...lines].join("\n");
}

/** @param {import("../deal.js").Agreed} deal */
async function recordOrOffer(deal) {
  const { amounts, players, left_to_play_for, even, stacks } = deal;
  const terms = { amounts, players, left_to_play_for, even };
  const record = () => send({ type: "deal", ...terms }, { label: gettext("Split the prizes") });
  if (!canVote(current().game)) {
    const text = withTerms(
      gettext("Record this deal (%(method)s)? It replaces the remaining prizes."),
      deal,
    );
    return (await ask({ text, agreement: gettext("Record the deal") })) && record();
  }
  const text = withTerms(
    gettext("Offer this deal (%(method)s)? It counts if every player agrees, in secret."),
    deal,
  );
  const [agreement, alternative] = [
    gettext("Put it to the vote"),
    gettext("Record it with no vote"),
  ];
  const chosen = await askWhich({ text, agreement, alternative });
  return chosen === agreement ? makeOffer({ ...terms, stacks }) : chosen && record();
}

export function setUpDeals() {
  whenDealAgreed(async (deal) => (await recordOrOffer(deal)) && closeDialog(one("#deal")));
}
