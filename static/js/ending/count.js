// Ending a game by a count: a line for each player left, their total, and a preview of the results.

import { element, input, one, reveal, setChildren, show } from "../dom.js";
import { byName, bySeat, nameOf, playersOf, seatOf, stillIn } from "../floor/players.js";
import { keepCurrent } from "../game/admin/keep_current.js";
import { sendPreviewed } from "../game/admin/preview.js";
import { closeAllDialogs } from "../game/dialogs.js";
import { messagesIn } from "../game/errors.js";
import { number } from "../game/format.js";
import { resultLine } from "../game/prizes.js";
import { current, subscribe } from "../game/store.js";
import { addressOf } from "../phones/api.js";
import { fill, gettext } from "../words.js";
import { CountLine } from "./count_line.js";
import { isDue, stopAt } from "./stages.js";

const FRESH_MS = 10 * 60000;
const NO_PRIZE = { prize: "", bounties: "", item: "", tied_for: [] };

/** @type {CountLine[]} */
let lines = [];
/** A count from before this instant is out of date. */
let since = 0;
let isSubmitting = false;

/** @param {Errors} errors */
const showErrors = (errors) => show({ "count-error": messagesIn(errors) });

/** @typedef {{player: number, chips: number}} Stack */

/**
 * The places and the money that a count would give, as the server has worked them out.
 * @param {Snapshot} after
 * @param {Stack[]} stacks
 */
function drawCountPreview(after, stacks) {
  const counted = new Map(stacks.map((stack) => [stack.player, stack]));
  const paid = after.results || [];
  const unpaid = playersOf(after)
    .filter(({ id }) => counted.has(id) && !paid.some((result) => result.id === id))
    .map((player) => ({ ...player, ...NO_PRIZE, number: player.id, place: Number(player.place) }));

  const lines = [...paid, ...unpaid]
    .sort((a, b) => a.place - b.place)
    .map((result) => {
      const stack = counted.get(result.id);
      const line = resultLine(result, after);
      if (stack)
        line.children[1].append(
          element("small", "", fill(gettext("Chips: %(chips)s"), { chips: number(stack.chips) })),
        );
      return line;
    });
  setChildren(one("#count-preview tbody"), lines);
}

/** @param {number} missing chips, or below zero too many */
function verdict(missing) {
  const waiting =
    current().game.counters.players_left - lines.filter(({ chips }) => chips !== null).length;
  if (waiting > 0)
    return {
      tone: "quiet",
      text: fill(gettext("Stacks still to count: %(count)s"), { count: waiting }),
    };
  if (!missing) return { tone: "good", text: gettext("It adds up.") };
  const text =
    missing > 0 ? gettext("That is %(chips)s too few.") : gettext("That is %(chips)s too many.");
  return { tone: "bad", text: fill(text, { chips: number(Math.abs(missing)) }) };
}

function drawTotal() {
  const inPlay = current().game.counters.chips_in_play;
  const total = lines.reduce((sum, { chips }) => sum + Number(chips), 0);
  const { tone, text } = verdict(inPlay - total);
  const values = { total: number(total), chips: number(inPlay) };
  show({
    "count-total": fill(gettext("%(total)s of %(chips)s chips"), values),
    "count-check": text,
  });
  one('[data-show="count-check"]').className = tone;
}

/**
 * Table by table. Where no player has a name or a seat, they count off as in the deal calculator.
 * @param {number[]} ids
 */
function labelled(ids) {
  const { game } = current();
  if (game.players)
    return bySeat(byName(stillIn(game))).map((one) => ({
      id: one.id,
      name: nameOf(one),
      seat: seatOf(one),
    }));
  const countOff = (/** @type {number} */ index) =>
    fill(gettext("Player %(number)s"), { number: index + 1 });
  return ids.sort((a, b) => a - b).map((id, index) => ({ id, name: countOff(index), seat: "" }));
}

/** @param {{stacks: {player: number, chips: number, at: number}[], uncounted: number[]}} counts */
function drawLines({ stacks, uncounted }) {
  const before = lines;
  lines = labelled([...uncounted, ...stacks.map(({ player }) => player)]).map(
    ({ id, name, seat }) => {
      const line = before.find(({ player }) => player === id) || new CountLine(id, drawTotal);
      line.label(name, seat);
      line.follow(
        stacks.find(({ player }) => player === id),
        since,
      );
      return line;
    },
  );
  if (lines.length !== before.length || lines.some((line, index) => line !== before[index])) {
    const focused = document.activeElement;
    setChildren(
      one(".count__stacks"),
      lines.map(({ element }) => element),
    );
    if (focused instanceof HTMLElement) focused.focus();
  }
  drawTotal();
}

const isOpen = () => one("#count").hasAttribute("open");

function startAfresh() {
  const moment = current();
  const stop = stopAt(moment);
  since = isDue(stop) ? stop.at : moment.now - FRESH_MS;
  lines.forEach((line) => line.follow(line.latest, since));
  showErrors({});
  drawTotal();
}

/** @param {Moment} moment */
function follow({ game }) {
  const { deal, counters, status, phones } = game;
  reveal({
    "money-at-stake": Number(deal ? deal.left_to_play_for : counters.prize_pool),
    "phones-count": phones !== "off",
  });
  if (isOpen() && status === "finished") closeAllDialogs();
}

async function previewAndFinish() {
  if (!lines.length)
    return showErrors({ __all__: [gettext("The server did not answer. Try again.")] });
  await Promise.all(lines.map((line) => line.check()));
  const wanting = lines.find(({ chips }) => chips === null);
  if (wanting) return wanting.field.focus();
  const stacks = lines.map(({ player, chips }) => ({ player, chips: Number(chips) }));
  const split = one("#count fieldset").hidden
    ? "places"
    : input('#count [name="split"]:checked').value;
  const draw = (/** @type {Snapshot} */ after) => drawCountPreview(after, stacks);
  const sending = { label: gettext("End the game"), onErrors: showErrors };
  if (await sendPreviewed({ type: "finish", stacks, split }, "count-preview", sending, draw))
    closeAllDialogs();
}

/** @param {Event} event */
async function submit(event) {
  event.preventDefault();
  if (isSubmitting) return;
  isSubmitting = true;
  showErrors({});
  await previewAndFinish();
  isSubmitting = false;
}

/** Enter leads to the next empty field, and from the last to the preview. @param {KeyboardEvent} event */
function moveOn(event) {
  const here = lines.findIndex(({ field }) => field === event.target);
  const next =
    event.key === "Enter" && here >= 0 && lines.slice(here + 1).find(({ field }) => !field.value);
  if (!next) return;
  event.preventDefault();
  next.field.focus();
}

export function setUpCount() {
  const catchUp = keepCurrent(addressOf("stacks"), drawLines, isOpen);
  one("#count").addEventListener("opening", () => {
    startAfresh();
    catchUp();
  });
  one("#count form").addEventListener("submit", submit);
  one("#count form").addEventListener("keydown", moveOn);
  subscribe(follow);
}
