// A deal on offer, as each of its players sees it, and their secret answer.

import { element, onClick, one, reveal, setChildren, show } from "../../dom.js";
import { nameOf, playerWithId } from "../../floor/players.js";
import { buzz } from "../../game/device.js";
import { closeDialog, openDialog } from "../../game/dialogs.js";
import { errorsIn, messagesIn } from "../../game/errors.js";
import { money, number } from "../../game/format.js";
import { current, watch } from "../../game/store.js";
import { fill, gettext } from "../../words.js";
import { isDone } from "../api.js";
import { guardNewcomer, oneAtATime } from "../taps.js";
import { answersSoFar } from "../wording.js";
import { myself, tell, whenMeChanges } from "./me.js";

const dialog = one("#vote");
/** The id of the offer whose terms are on the screen. */
let shownId = 0;

/**
 * @param {string} className
 * @param {(Node | string)[]} who
 * @param {string} amount
 */
const line = (className, who, amount) =>
  element(
    "li",
    className,
    element("span", "", ...who),
    element("b", "", money(amount, current().game.currency)),
  );

/**
 * @param {Snapshot} game
 * @param {Offer} offer
 * @param {OfferDetails} details
 */
function drawTerms(game, { players, amounts }, { chips, icm, left_to_play_for: left }) {
  const own = players.indexOf(Number(myself().player));
  const cash = (/** @type {string} */ amount) => ({ amount: money(amount, game.currency) });
  const nextPrize = game.deal ? "" : game.prizes[players.length - 1];
  const order = players
    .map((_, index) => index)
    .sort((a, b) => Number(amounts[b]) - Number(amounts[a]) || a - b);
  const lines = order.map((index) => {
    const name = index === own ? gettext("You") : nameOf(playerWithId(game, players[index]));
    const who = [
      element("bdi", "", name),
      " ",
      element("span", "quiet", chips ? number(chips[index]) : ""),
    ];
    return line(index === own ? "is-own" : "", who, amounts[index]);
  });
  if (Number(left)) lines.push(line("quiet", [gettext("Left to play for")], left));
  setChildren(one("#vote-shares"), lines);
  const { amount } = cash(amounts[own]);
  dialog.style.setProperty("--letters", String(amount.length));
  show({
    "vote-amount": amount,
    "vote-icm": icm ? fill(gettext("Your chips are worth %(amount)s by ICM."), cash(icm[own])) : "",
    "vote-next": Number(nextPrize)
      ? fill(gettext("Without a deal, the next one out gets %(amount)s."), cash(nextPrize))
      : "",
    "vote-error": "",
  });
}

function draw() {
  const { game } = current();
  const { offer, offer_details: details } = game;
  const me = myself();
  const isMine = offer && details && offer.players.includes(Number(me.player));
  reveal({ "has-vote": isMine });
  if (!isMine) {
    const wasOpen = dialog.hasAttribute("open");
    closeDialog(dialog);
    // The outcome stands under the clock.
    if (wasOpen) scrollTo(0, 0);
    return;
  }
  const hasVoted = me.voted === details.id;
  reveal({ voted: hasVoted, "not-voted": !hasVoted });
  show({ "vote-count": answersSoFar(offer) });
  if (shownId === details.id) return;
  shownId = details.id;
  drawTerms(game, offer, details);
  if (hasVoted) return;
  guardNewcomer(dialog);
  openDialog("vote");
  buzz();
}

/** @param {boolean} agree */
async function vote(agree) {
  const answer = await tell("POST", "offer/vote", { agree, offer: shownId });
  show({ "vote-error": isDone(answer) ? "" : messagesIn(errorsIn(answer)) });
  if (isDone(answer)) one("#vote-title").focus();
}

export function setUpVote() {
  // The whole dialog looks busy, so that a neighbour cannot tell which button it was.
  onClick("[data-vote]", (button) => {
    button.blur();
    oneAtATime(dialog, () => vote(button.dataset.vote === "agree"));
  });
  whenMeChanges((me, before) => {
    if (me.player !== before.player) shownId = 0;
    draw();
  });
  watch(({ game }) => game.side_version, draw);
}
