// How near the hard stop is, and when that is worth saying. Pure.

import { stopIn } from "../game/countdown.js";

// A stage starts with this long left: the two warnings, and then the last hands.
const STAGES_MS = [15 * 60000, 5 * 60000, 0];

/** @typedef {{at: number, stage: number}} Stage The instant, and how many stages have started. */

/** @type {Stage} */
export const NO_STOP = { at: 0, stage: 0 };

/** @param {Snapshot} game */
export const isAllDealt = ({ deal }) => Boolean(deal && !Number(deal.left_to_play_for));

/** @param {Snapshot} game */
export const isContested = (game) => game.counters.players_left > 1 && !isAllDealt(game);

/**
 * The stop is a time of day, so no pause puts it off. With no hands to play, it has no stages.
 * @param {Moment} moment
 * @returns {Stage}
 */
export function stopAt({ game, now }) {
  const at = stopIn(game, now);
  if (at === Infinity) return NO_STOP;
  const isPlayed = game.status !== "ready" && isContested(game);
  return { at, stage: isPlayed ? STAGES_MS.filter((left) => at - now <= left).length : 0 };
}

/** @param {Stage} stop */
export const isDue = ({ stage }) => stage === STAGES_MS.length;

/**
 * A corrected clock can step back over a stage, which is no news. A stop that was moved is.
 * @param {Stage} said
 * @param {Stage} stop
 */
export const isNews = (said, stop) =>
  stop.at === said.at ? stop.stage > said.stage : stop.stage !== said.stage;
