// Which cue is due, so that each sounds once and none sounds late. Pure.

import { WARNING_MS, hasStopped, lengthOf, rowsTonight } from "./countdown.js";

const FRESH_MS = 8000;
const WOBBLE_MS = 2000;

/**
 * @typedef {"start" | "warning"} Cue The start of the row, or its last 30 seconds.
 * @typedef {{row: number, started: boolean, warned: boolean, last: Moment}} Heard
 */

/** @param {Moment} moment */
const elapsed = ({ game, row, remaining }) => lengthOf(game.rows[row]) - remaining;

/**
 * What a screen that has just opened takes as already said.
 * @param {Moment} moment
 * @returns {Heard}
 */
export function heardAtFirst(moment) {
  const { status } = moment.game;
  const started = status === "running" || (status !== "ready" && elapsed(moment) > 0);
  return { row: moment.row, started, warned: moment.remaining <= WARNING_MS, last: moment };
}

/**
 * @param {Heard} heard
 * @param {Moment} moment
 * @returns {{heard: Heard, cue: Cue | null}}
 */
export function nextCue(heard, moment) {
  const { game, row, remaining } = moment;
  // A corrected offset, or a pause on the stroke, can step back over a change that has sounded.
  if (row === heard.row - 1 && remaining < WOBBLE_MS) return { heard, cue: null };

  const started = row === heard.row && heard.started;
  const warned = row === heard.row && heard.warned && remaining <= WARNING_MS + WOBBLE_MS;
  if (game.status !== "running" || hasStopped(game, moment.now))
    return { heard: { row, started, warned, last: moment }, cue: null };

  const closing = remaining <= WARNING_MS;
  /** @type {Cue | null} */
  let cue = null;
  if (!started && (elapsed(moment) < FRESH_MS || justCommanded(heard.last, moment))) cue = "start";
  else if (!warned && closing && remaining > WARNING_MS - FRESH_MS / 2) cue = "warning";
  if (cue === "warning" && row === rowsTonight(moment).length - 1) cue = null;
  return { heard: { row, started: true, warned: warned || closing, last: moment }, cue };
}

/**
 * Whether a command arrived as it was given. An undo lands mid-level, and is still news.
 * @param {Moment} before
 * @param {Moment} moment
 */
function justCommanded(before, moment) {
  const inTouch = before.link === "live" || before.link === "polling";
  const prompt = moment.now - before.now < WOBBLE_MS;
  return inTouch && prompt && moment.game.version === before.game.version + 1;
}
