// The deal calculator, framed in a dialog. It opens on the players left, their chip counts and the
// prizes left, and keeps what was typed until any of those changes.

import { element, one, reveal, setChildren } from "../dom.js";
import { closeDialog } from "./dialogs.js";
import { guardFrame } from "./double_taps.js";
import { request } from "./http.js";
import { current } from "./store.js";

/** @typedef {import("./prizes.js").Deal & {method: string, even?: boolean, stacks?: string[]}} Agreed */

const MOST_PLAYERS = 200;

const dialog = one("#deal");
/** @type {HTMLIFrameElement | null} */
let frame = null;
let openedOn = "";
/** @type {((deal: Agreed) => void) | null} */
let record = null;

/** Give the calculator a button that records the deal. @param {(deal: Agreed) => void} handler */
export function whenDealAgreed(handler) {
  record = handler;
}

/** @param {Snapshot} game */
export const canVote = ({ phones, status }) => phones !== "off" && status !== "finished";

/** @param {string} figure */
const digitsOf = (figure) => figure.replace(/\D/g, "");

/** Average stacks, with the odd chips spread so that they add up. @param {Counters} counters */
function averageStacks({ players_left: left, chips_in_play: chips }) {
  // One too many gets the calculator's own message, without a URL that is too long to send.
  const count = Math.min(left, MOST_PLAYERS + 1);
  return Array.from({ length: count }, (_, index) =>
    String(Math.floor((chips + count - 1 - index) / count)),
  );
}

/**
 * @param {Snapshot} game
 * @param {Counted[]} counts
 */
function queryFor(game, counts) {
  const { counters, prizes, prizes_to_share, currency, terms, players } = game;
  const query = new URLSearchParams({
    embed: "1",
    currency,
    // The prizes' step is often 10, which would make an even split of 100 into 40, 30 and 30.
    rounding: String(Math.min(1, Number(terms.rounding))),
    chips_in_play: String(counters.chips_in_play),
  });
  const averages = averageStacks(counters);
  // After the end, those who were still in have the top places.
  const left = (players || [])
    .filter(({ place }) => !place || place <= counters.players_left)
    .slice(0, averages.length);
  // Beside real counts a made-up stack would pass for one, so the calculator asks for it.
  const counted = left.map(({ id }) =>
    String((counts.find(({ player }) => player === id) || { chips: "" }).chips),
  );
  for (const stack of counted.some(Boolean) ? counted : averages) query.append("stack", stack);
  for (const prize of (prizes_to_share || prizes)
    .slice(0, averages.length)
    .filter(Number)
    .sort((a, b) => Number(b) - Number(a)))
    query.append("prize", prize);
  for (const { id, name } of left) {
    query.append("name", name);
    query.append("player", String(id));
  }
  if (record) query.set("record", "1");
  if (record && canVote(game)) query.set("vote", "1");
  return query;
}

/** The snapshot has only the leaders' counts, and those up to a second late. @param {Snapshot} game */
async function countsOf({ code, leaders, players }) {
  const { json } = players ? await request(`/api/games/${code}/stacks`) : { json: null };
  return (json && json.stacks) || leaders;
}

export async function showCalculator() {
  const holder = one("[data-calculator]", dialog);
  const counts = await countsOf(current().game);
  reveal({ "deal-stands": current().game.deal });
  const address = `${holder.dataset.calculator}?${queryFor(current().game, counts)}`;
  // A frame that failed to load has no document to look into.
  if (frame && frame.contentDocument && address === openedOn) return;
  frame = /** @type {HTMLIFrameElement} */ (element("iframe", ""));
  frame.title = String(one("h2", dialog).textContent);
  frame.src = openedOn = address;
  guardFrame(frame);
  setChildren(holder, [frame]);
}

window.addEventListener("message", ({ source, origin, data }) => {
  if (!frame || source !== frame.contentWindow || origin !== location.origin) return;
  if (data.type === "close") closeDialog(dialog);
  if (data.type !== "deal" || !record) return;
  const { amounts, players, left_to_play_for, method, even, stacks } = data;
  // Nobody must be told what chips are worth that were never counted.
  const isMadeUp = stacks.map(digitsOf).join() === averageStacks(current().game.counters).join();
  record({
    amounts,
    players,
    left_to_play_for,
    method,
    even,
    stacks: isMadeUp ? undefined : stacks,
  });
});
