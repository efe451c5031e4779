// The players' requests, one card at a time, under the thumb.

import { tableTitle } from "../../floor/players.js";
import { onClick, one, reveal, show } from "../../dom.js";
import { keepCurrent } from "../../game/admin/keep_current.js";
import { notify, showErrors } from "../../game/admin/notice.js";
import { ask } from "../../game/admin/questions.js";
import { ring } from "../../game/announcer.js";
import { buzz } from "../../game/device.js";
import { errorsIn } from "../../game/errors.js";
import { current, onTick } from "../../game/store.js";
import { present } from "../../game/wording.js";
import { fill, gettext, ngettext } from "../../words.js";
import { addressOf, asStaff, isDone } from "../api.js";
import { guardNewcomer, oneAtATime } from "../taps.js";
import { ageOf } from "../wording.js";
import { followCard, setUpCardOverDialogs } from "./over_dialogs.js";

/** @typedef {{id: number, kind: string, name: string, table: number | null, at: number, takes_over: boolean, title: string, detail: string}} Waiting */

const box = one("#request");
/** @type {Waiting[]} */
let waiting = [];
/** The requests on the card: one, or all the claims. @type {Waiting[]} */
let shown = [];
let isOneByOne = false;
/** A list that was on its way may still have these. @type {Set<number>} */
const answered = new Set();

/** The oldest first, with the claims together in the place of the first of them. */
function cards() {
  const claims = isOneByOne ? [] : waiting.filter((one) => one.kind === "claim" && !one.takes_over);
  return waiting
    .filter((one) => claims.indexOf(one) < 1)
    .map((one) => (one === claims[0] ? claims : [one]));
}

/** @param {Waiting[]} card */
const isShown = (card) => card.some(({ id }) => shown.some((other) => other.id === id));

/** @param {Waiting[]} card */
function wordsOf(card) {
  const count = card.length;
  if (count === 1) return card[0];
  const title = fill(
    ngettext("%(count)s player wants to check in", "%(count)s players want to check in", count),
    { count },
  );
  const names = card.map(({ name, detail }) => `\u2068${name}\u2069${detail && ` (${detail})`}`);
  return { title, detail: names.join(", ") };
}

/** The card that is showing stays, whatever else arrives. @param {number} [step] how many to move on by */
function draw(step = 0) {
  const every = cards();
  const card = every[(Math.max(0, every.findIndex(isShown)) + step) % every.length] || [];
  if (!isShown(card) || card.length !== shown.length) guardNewcomer(box);
  shown = card;
  const more = waiting.length - card.length;
  reveal({
    "has-request": card.length,
    "one-request": card.length === 1,
    "all-claims": card.length > 1,
    "more-requests": more,
  });
  followCard();
  if (!card.length) return;
  const { title, detail } = wordsOf(card);
  show({
    "request-title": title,
    "request-detail": detail,
    "more-requests": fill(ngettext("%(count)s more waiting", "%(count)s more waiting", more), {
      count: more,
    }),
  });
  drawWhereAndWhen(current());
}

/** @param {Moment} moment */
function drawWhereAndWhen({ now }) {
  if (!shown.length) return;
  const [{ table, at }] = shown;
  const where = table && shown.length === 1 ? tableTitle(table) : "";
  show({ "request-where": present([where, ageOf(at, now)]).join(" · ") });
}

/** @param {Waiting[]} requests */
function take(requests) {
  const open = requests.filter(({ id }) => !answered.has(id));
  const news = open.find(({ id }) => !waiting.some((known) => known.id === id));
  if (news) {
    show({ announcement: news.title });
    ring();
    buzz();
  }
  waiting = open;
  isOneByOne = isOneByOne && waiting.some(({ kind }) => kind === "claim");
  draw();
}

/**
 * @param {Waiting} request
 * @param {{approve: boolean, force?: boolean}} reply
 * @returns {Promise<void>}
 */
async function answer(request, reply) {
  notify({ refused: "" });
  const result = await asStaff("POST", `requests/${request.id}`, reply);
  const { confirmable = false, reason = "", code = "" } = result.json || {};
  if (confirmable && !reply.force) {
    if (await ask({ text: reason, agreement: gettext("Do it anyway") }))
      await answer(request, { ...reply, force: true });
    return;
  }
  if (!isDone(result)) showErrors(errorsIn(result));
  if (isDone(result) || code === "already_answered") answered.add(request.id);
  take(waiting);
}

/** Only those whom the card names. Any that needs overruling is left, to be answered alone. */
async function approveClaims() {
  notify({ refused: "" });
  const ids = shown.map(({ id }) => id);
  const result = await asStaff("POST", "claims/approve", { ids });
  if (!isDone(result)) return showErrors(errorsIn(result));
  if (result.json.done === ids.length) ids.forEach((id) => answered.add(id));
  else isOneByOne = true;
  take(waiting);
}

export function setUpCards() {
  // Requests outlast the switching off of phones.
  const isWanted = () => current().game.phones !== "off" || current().game.changes.count > 0;
  keepCurrent(addressOf("requests"), ({ requests }) => take(requests), isWanted);
  onTick(drawWhereAndWhen);
  setUpCardOverDialogs();
  onClick("[data-answer]", ({ dataset }) =>
    oneAtATime(box, () => answer(shown[0], { approve: dataset.answer === "yes" })),
  );
  onClick("[data-approve-claims]", () => oneAtATime(box, approveClaims));
  onClick("[data-next-request]", () => draw(1));
  onClick("[data-one-by-one]", () => {
    isOneByOne = true;
    draw();
    one("#request-title").focus();
  });
}
