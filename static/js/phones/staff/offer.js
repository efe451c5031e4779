// A deal on offer, on the admin's screen: how many have answered, and answering for those with no phone.

import { element, onClick, one, reveal, setChildren, show } from "../../dom.js";
import { nameOf, playerWithId } from "../../floor/players.js";
import { followAnswers } from "../../game/admin/fragments.js";
import { notify, showErrors } from "../../game/admin/notice.js";
import { may } from "../../game/admin/rights.js";
import { errorsIn } from "../../game/errors.js";
import { money } from "../../game/format.js";
import { current, watch } from "../../game/store.js";
import { fill, gettext } from "../../words.js";
import { addressOf, asPlayer, asStaff, isDone } from "../api.js";
import { guardNewcomer, oneAtATime } from "../taps.js";
import { offerNews } from "../wording.js";
import { passLine } from "./passes.js";

const card = one("#offer");
let drawn = "";
let silent = "";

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

/**
 * @param {number} id of the offer
 * @param {number} player
 * @param {import("../api.js").Client} client
 */
function ballot(id, player, client) {
  const { game } = current();
  const name = nameOf(playerWithId(game, player));
  const amount = game.offer
    ? money(game.offer.amounts[game.offer.players.indexOf(player)], game.currency)
    : "";
  const buttons = [false, true].map((agree) => {
    const button = element("button", "button", agree ? gettext("Agree") : gettext("Play on"));
    button.onclick = () =>
      oneAtATime(card, () => succeeds(client, "POST", "offer/vote", { agree, player, offer: id }));
    return button;
  });
  const line = element(
    "div",
    "ballot",
    element("p", "", element("bdi", "", name), " ", element("b", "", amount)),
    element("div", "ballot__answers", ...buttons),
  );
  line.setAttribute("role", "group");
  line.setAttribute("aria-label", fill(gettext("Answer for %(name)s"), { name }));
  return line;
}

/** A host who has checked in on this browser answers here too. @param {import("../api.js").Answer} answer */
function drawBallots({ json: { id, answer_for: unclaimed, own: player } }) {
  const { offer, offer_details: details } = current().game;
  const isOpen = offer && details && details.id === id;
  const own = isOpen && player ? [player] : [];
  const others = /** @type {number[]} */ (isOpen ? unclaimed : []);
  if (drawn === `${id} ${own} ${others}`) return;
  drawn = `${id} ${own} ${others}`;
  guardNewcomer(card);
  reveal({ "has-ballots": others.length });
  setChildren(one("#ballots"), [
    ...own.map((one) => ballot(id, one, asPlayer)),
    ...others.map((one) => ballot(id, one, asStaff)),
  ]);
  if (isOpen) card.scrollIntoView({ block: "nearest" });
}

/** Those who have a phone and have not answered on it. @param {number[]} players */
async function drawSilentPhones(players) {
  if (silent === String(players)) return;
  const answer = await asStaff("GET", "passes");
  if (!isDone(answer)) return;
  silent = String(players);
  const passes = /** @type {import("./passes.js").Pass[]} */ (answer.json.passes);
  const lines = passes
    .filter(({ player }) => players.includes(Number(player)))
    .map((pass) => passLine(pass, one("[data-withdraw-offer]")));
  setChildren(one("#silent-phones"), lines);
  reveal({ "has-silent-phones": lines.length });
}

/** @param {import("../api.js").Answer} answer */
function drawVote(answer) {
  const { on_phones: players = [], own } = answer.json;
  drawBallots(answer);
  return drawSilentPhones(players.filter((/** @type {number} */ one) => one !== own));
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
  if (may("offer"))
    followAnswers(addressOf("offer"), drawVote, () => Boolean(current().game.offer));
}
