// A deal on offer, on the admin's screen: how many have answered, and answering for those with no phone.

import { onClick, one, reveal, show } from "../../dom.js";
import { swapContents } from "../../fragments.js";
import { keepCurrent } from "../../game/admin/keep_current.js";
import { notify, showErrors } from "../../game/admin/notice.js";
import { may } from "../../game/admin/rights.js";
import { errorsIn } from "../../game/errors.js";
import { current, watch } from "../../game/store.js";
import { asPlayer, asStaff, isDone } from "../api.js";
import { guardNewcomer, oneAtATime } from "../taps.js";
import { offerNews } from "../wording.js";

const card = one("#offer");

const isOpen = () => Boolean(current().game.offer);

/**
 * @param {import("../api.js").Client} client
 * @param {[method: string, path: string, body?: object]} request
 */
async function succeeds(client, ...request) {
  notify({ refused: "" });
  const answer = await client(...request);
  if (!isDone(answer)) showErrors(errorsIn(answer));
  return isDone(answer);
}

/** @param {object} terms */
export const makeOffer = (terms) => succeeds(asStaff, "POST", "offer", terms);

/** A host who has checked in on this browser answers here too. @param {HTMLElement} button */
function vote(button) {
  const { dataset } = /** @type {HTMLElement} */ (button.closest(".ballot"));
  return succeeds("own" in dataset ? asPlayer : asStaff, "POST", "offer/vote", {
    agree: button.dataset.ballot === "agree",
    player: Number(dataset.voter),
    offer: Number(one("[data-offer]", card).dataset.offer),
  });
}

/** @param {DocumentFragment} fragment */
function drawBallots(fragment) {
  swapContents(fragment, "#silent-phones");
  reveal({ "has-silent-phones": one("#silent-phones li") });
  if (!swapContents(fragment, "#ballots")) return;
  guardNewcomer(card);
  if (isOpen()) card.scrollIntoView({ block: "nearest" });
}

/** @param {Moment} moment */
function draw(moment) {
  const { offer, deal } = moment.game;
  // A deal that has been agreed has a bar of its own.
  const news = deal && !offer ? "" : offerNews(moment);
  show({ "offer-news": news });
  reveal({ "offer-news": news, "offer-open": offer });
}

export function setUpOffer() {
  onClick("[data-withdraw-offer]", () =>
    oneAtATime(card, () => succeeds(asStaff, "DELETE", "offer")),
  );
  watch(offerNews, draw);
  if (!may("offer")) return;
  onClick("[data-ballot]", (button) => oneAtATime(card, () => vote(button)));
  keepCurrent(String(one("#ballots").dataset.url), drawBallots, isOpen);
}
