// What a player asks of the staff, and what has become of it.

import { all, element, onClick, one, setChildren, show } from "../../dom.js";
import { itemName } from "../../floor/admin/accounts.js";
import { withWinnersOver } from "../../floor/admin/winners.js";
import { playerWithId } from "../../floor/players.js";
import { ask } from "../../game/admin/questions.js";
import { buzz } from "../../game/device.js";
import { closeDialog } from "../../game/dialogs.js";
import { errorsIn, isUnanswered, messagesIn } from "../../game/errors.js";
import { money, number } from "../../game/format.js";
import { newId } from "../../game/http.js";
import { current, watch } from "../../game/store.js";
import { recall, remember } from "../../storage.js";
import { fill, gettext } from "../../words.js";
import { isDone } from "../api.js";
import { oneAtATime } from "../taps.js";
import { myself, tell, whenMeChanges } from "./me.js";

const ANSWER_SHOWN_MS = 3 * 60 * 1000;
// The ids that this browser last saw waiting, so that an answer is news after a reload too.
const KEY = `waiting.${current().game.code}`;

/** The ids of requests that had no answer. Asking again under the same id counts once. @type {Map<string, string>} */
const unanswered = new Map();
/** When this page saw each answer arrive. @type {Map<number, number>} */
const answeredAt = new Map();

/** Its kind, and for a purchase what is bought. @param {{kind: string, item?: string}} request */
const keyOf = ({ kind, item }) => (item ? `${kind} ${item}` : kind);

/** @param {string} kind @param {string} [item] */
const waits = (kind, item) =>
  myself().requests.some((one) => keyOf(one) === keyOf({ kind, item }) && one.status === "waiting");

/** Chips can be lost again while the last request waits. @type {typeof waits} */
const isAskedFor = (kind, item) => !["out", "rebuy", "reenter"].includes(kind) && waits(kind, item);

/** Counting their waiting requests as granted. */
const hasChips = () => myself().can.includes("out");

/** @param {string} kind @param {string} [item] */
const titleOf = (kind, item) =>
  item ? itemName(item) : String(one(`[data-ask="${kind}"]`).dataset.title);

/** @param {"rebuy" | "addon" | "reenter"} kind */
function termsOf(kind) {
  const { prices } = myself();
  const chips = {
    rebuy: prices.rebuy_chips,
    addon: prices.addon_chips,
    reenter: prices.reenter_chips,
  };
  return { price: money(prices[kind], current().game.currency), chips: number(chips[kind]) };
}

/** A slip of the thumb must cost nobody their money or their seat. @param {string} kind @param {string} [item] */
function isMeant(kind, item) {
  const offer = myself().on_sale.find((one) => one.item === item);
  if (offer) {
    const terms = { item: titleOf(kind, item), price: money(offer.price, current().game.currency) };
    return ask({
      text: fill(gettext("%(item)s for %(price)s?"), terms),
      agreement: gettext("Buy"),
    });
  }
  if (kind === "reenter") {
    const text = fill(gettext("Enter again, with %(chips)s chips for %(price)s?"), termsOf(kind));
    return ask({ text, agreement: titleOf(kind) });
  }
  if (kind === "out")
    return ask({ text: gettext("Have you lost all your chips?"), agreement: titleOf(kind) });
  if (kind !== "rebuy" && kind !== "addon") return true;
  const text =
    kind === "rebuy"
      ? gettext("Rebuy %(chips)s chips for %(price)s?")
      : gettext("Add on %(chips)s chips for %(price)s?");
  const again = waits(kind)
    ? `${gettext("You have asked for a rebuy already. This is one more.")} `
    : "";
  return ask({ text: again + fill(text, termsOf(kind)), agreement: titleOf(kind) });
}

/** @param {import("../api.js").Answer} answer */
const report = (answer) => show({ "my-error": isDone(answer) ? "" : messagesIn(errorsIn(answer)) });

/** @param {string} kind @param {string} [item] */
async function request(kind, item) {
  show({ "my-error": "" });
  if (!(await isMeant(kind, item))) return;
  // Whoever has said that they are out has named the winner already.
  const hasWinner = (kind === "out" || kind === "rebuy") && hasChips();
  const loser = playerWithId(current().game, Number(myself().player));
  const wish = await withWinnersOver({ type: kind }, hasWinner ? [loser] : []);
  if (!wish) return;
  const key = keyOf({ kind, item });
  const id = unanswered.get(key) || newId();
  unanswered.delete(key);
  const answer = await tell("POST", "requests", { id, kind, item, by: wish.by });
  if (isUnanswered(answer.status)) unanswered.set(key, id);
  report(answer);
  // On a small phone, what became of it is under the dock.
  one(isDone(answer) ? "#asked" : '[data-show="my-error"]').scrollIntoView({ block: "nearest" });
}

/** @param {OwnRequest} request */
function line({ id, kind, item, status }) {
  const words = {
    waiting: gettext("Waiting for the host"),
    done: gettext("Done"),
    declined: gettext("Declined"),
    withdrawn: gettext("Withdrawn"),
    recorded: gettext("Recorded by the host"),
  };
  const made = element(
    "li",
    `asked--${status}`,
    element(
      "p",
      "",
      element("b", "", titleOf(kind, item)),
      " ",
      element("span", "", words[status]),
    ),
  );
  if (status === "waiting") {
    const button = made.appendChild(element("button", "button", gettext("Withdraw")));
    button.dataset.withdraw = String(id);
  }
  return made;
}

/** All that wait, and for a while those that ended last. @param {number} now */
function worthShowing(now) {
  const requests = myself().requests.filter(({ kind }) => kind !== "claim");
  const when = (/** @type {OwnRequest} */ { id, at }) => answeredAt.get(id) || at;
  const latest = requests
    .filter(({ status }) => status !== "waiting")
    .sort((a, b) => when(a) - when(b))
    .pop();
  // A No stays until the next request, for a phone that was put away meanwhile.
  const isNews =
    latest &&
    (now - when(latest) < ANSWER_SHOWN_MS ||
      (latest.status === "declined" && latest === requests[requests.length - 1]));
  return requests.filter(
    (each) => each.status === "waiting" || (isNews && when(each) === when(latest)),
  );
}

/** @param {Moment} moment */
function drawButtons({ game, row }) {
  const me = myself();
  /** @type {Record<string, number[] | null>} */
  const windows = {
    rebuy: game.windows.rebuys,
    reenter: game.windows.entry,
    addon: game.windows.addon,
  };
  for (const button of all("[data-ask]")) {
    const kind = String(button.dataset.ask);
    const [first, last] = kind in windows ? windows[kind] || [] : [0, Infinity];
    button.hidden = !(me.can.includes(kind) && first <= row && row <= last);
    button.setAttribute("aria-disabled", String(isAskedFor(kind)));
  }
  if (!me.player) return;
  const priced = (/** @type {"rebuy" | "addon" | "reenter"} */ kind) =>
    Number(me.prices[kind]) ? termsOf(kind).price : "";
  show({ "rebuy-price": priced("rebuy"), "addon-price": priced("addon") });
  show({ "reenter-price": priced("reenter") });
}

/** @param {Me["on_sale"][number]} offer */
function saleButton({ item, price }) {
  const text = `${itemName(item)} ${money(price, current().game.currency)}`;
  const button = element("button", "button", element("bdi", "", text));
  button.dataset.buy = item;
  return button;
}

/**
 * @param {Me} me
 * @param {Me} before
 */
function noteAnswers(me, before) {
  const [{ now }, waited] = [current(), recall(KEY, /** @type {number[]} */ ([]))];
  for (const { id, kind, item, status } of me.requests) {
    const was = before.requests.find((other) => other.id === id);
    // A request that seemed lost has arrived after all.
    if (!was && unanswered.delete(keyOf({ kind, item }))) show({ "my-error": "" });
    if (status === (was ? was.status : "waiting") || !(was || waited.includes(id))) continue;
    answeredAt.set(id, now);
    buzz();
  }
  const waiting = me.requests.filter(({ status }) => status === "waiting").map(({ id }) => id);
  remember(KEY, waiting.length ? waiting : null);
}

export function setUpRequests() {
  const card = one("#night");
  let [drawn, offered] = ["", ""];
  const draw = (/** @type {Moment} */ moment) => {
    const requests = worthShowing(moment.now);
    // Drawing the same lines again would take the focus, and be read out again.
    if (JSON.stringify(requests) !== drawn) setChildren(one("#asked"), requests.map(line));
    drawn = JSON.stringify(requests);
    drawButtons(moment);
    const offers = myself().on_sale;
    if (JSON.stringify(offers) !== offered) setChildren(one("#on-sale"), offers.map(saleButton));
    offered = JSON.stringify(offers);
    one("#on-sale").hidden = !offers.length;
  };
  const tap = (/** @type {string} */ kind, item = "") =>
    isAskedFor(kind, item) || oneAtATime(card, () => request(kind, item));
  onClick("[data-buy]", ({ dataset }) => tap("buy", dataset.buy));
  onClick("[data-ask]", ({ dataset }) => tap(String(dataset.ask)));
  onClick("[data-call-host]", (button) => {
    closeDialog(button);
    tap("call");
  });
  onClick("[data-withdraw]", ({ dataset }) =>
    oneAtATime(card, () => tell("DELETE", `requests/${dataset.withdraw}`).then(report)),
  );
  whenMeChanges(noteAnswers);
  whenMeChanges(() => draw(current()));
  watch(
    (moment) => `${moment.game.version} ${moment.row} ${worthShowing(moment.now).length}`,
    draw,
  );
}
