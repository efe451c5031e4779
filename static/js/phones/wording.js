// What every screen says of chip counts and of a deal on offer.

import { levelFrom } from "../game/countdown.js";
import { duration, number } from "../game/format.js";
import { fill, gettext, ngettext } from "../words.js";

const MINUTE_MS = 60000;
// Long enough for a phone that was locked during the vote.
const OUTCOME_SHOWN_MS = 5 * MINUTE_MS;

/**
 * @param {number} at
 * @param {number} now
 */
export function ageOf(at, now) {
  const minutes = Math.floor((now - at) / MINUTE_MS);
  return minutes > 0
    ? fill(gettext("%(time)s ago"), { time: duration(minutes * MINUTE_MS) })
    : gettext("just now");
}

/**
 * How old the oldest of some counts is.
 * @param {{at: number}[]} counts
 * @param {number} now
 */
export function countedWhen(counts, now) {
  if (!counts.length) return "";
  const instants = counts.map(({ at }) => at);
  const [oldest, newest] = [Math.min(...instants), Math.max(...instants)];
  const text =
    newest - oldest > 5 * MINUTE_MS
      ? gettext("oldest count %(when)s")
      : gettext("counted %(when)s");
  return fill(text, { when: ageOf(oldest, now) });
}

/**
 * @param {number} chips
 * @param {Moment} moment
 */
export function inBigBlinds(chips, { game, row }) {
  const depth = chips / levelFrom(game.rows, row).big;
  // A short stack cares for the fraction.
  return fill(gettext("%(depth)s BB"), {
    depth: number(Number(depth.toFixed(depth < 10 ? 1 : 0))),
  });
}

/** @param {{players: number[], answered: number}} offer */
export function answersSoFar({ players, answered }) {
  const text = ngettext(
    "%(answered)s of %(count)s has answered.",
    "%(answered)s of %(count)s have answered.",
    answered,
  );
  return fill(text, { answered, count: players.length });
}

/** It holds until there is another deal or offer, or the game ends. @param {Snapshot} game */
export const cancelledDeal = ({ offer_details: details, deal, finished_at: isOver }) =>
  details && details.outcome === "deal_cancelled" && !deal && !isOver
    ? gettext("The deal has been cancelled.")
    : "";

/** How the vote stands, or how it has just ended. Empty at any other time. @param {Moment} moment */
export function offerNews({ game, now }) {
  const { offer, offer_details: details } = game;
  if (offer) return `${gettext("A deal is on offer.")} ${answersSoFar(offer)}`;
  if (!details || now - details.at > OUTCOME_SHOWN_MS || game.finished_at) return "";
  if (details.outcome === "deal_cancelled")
    return cancelledDeal(game) || gettext("The deal has changed.");
  // Since the vote, its deal may have been undone, or another recorded.
  if (game.deal) return details.outcome === "deal" ? gettext("The players agreed a deal.") : "";
  if (details.outcome === "deal") return "";
  return details.outcome === "no_deal"
    ? gettext("No deal. Play on.")
    : gettext("The deal is no longer on offer.");
}
