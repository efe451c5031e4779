// Sounds the cues, with this device's mute and volume, and tells screen readers of each new row.

import { input, onClick, one, reveal, show } from "../dom.js";
import { recall, remember } from "../storage.js";
import { WARNING_MS, hasStopped, lengthOf, rowsTonight } from "./countdown.js";
import { onKey } from "./device.js";
import { hush, isUnlocked, play, playNews, resume, unlock, voice } from "./sound.js";
import { current, onTick } from "./store.js";
import { inDoubt } from "./time.js";
import { announcement, warning } from "./wording.js";

// Each kind of screen has its own, so a laptop that also drives the TV can mute one of the two.
const { screen } = one("#screen").dataset;
const MUTED = `muted.${screen}`;

let muted = recall(MUTED, screen === "guest");
let volume = recall("volume", 1);

/** Whether this screen should be heard, and the browser does not allow it yet. */
export const waitsForTap = () => !muted && !isUnlocked();

function drawControls() {
  reveal({ muted, unmuted: !muted, "needs-tap": waitsForTap() });
}

function toggleMute() {
  muted = !muted;
  remember(MUTED, muted);
  if (muted) hush();
  allowSound();
}

function allowSound() {
  if (!muted) unlock().then(drawControls);
  drawControls();
}

async function tryOut() {
  await unlock();
  play("start", announcement(current()), volume);
  reveal({ "no-voice": !voice() });
}

function setUpControls() {
  const slider = input("#volume");
  slider.value = String(100 * volume);
  slider.addEventListener("input", () => {
    volume = Number(slider.value) / 100;
    remember("volume", volume);
  });
  onClick("[data-mute]", toggleMute);
  onClick("[data-try-sound]", tryOut);
  onKey("m", toggleMute);
  document.addEventListener("click", allowSound);
  document.addEventListener("keydown", allowSound);
  // iPhones interrupt the audio for a call or a locked screen.
  document.addEventListener("visibilitychange", () => !muted && resume().then(drawControls));
  voice(); // Asking starts the browser loading its voices.
}

/** Say something other than the clock's own cues. @param {string} words */
export function announce(words) {
  if (!muted) playNews(words, volume);
}

/** A chime alone. */
export const ring = () => announce("");

export function setUpAnnouncer() {
  setUpControls();
  let heard = heardAtFirst(current());
  onTick((moment) => {
    drawControls();
    if (inDoubt() || moment.link === "gone") return;
    const due = nextCue(heard, moment);
    const isNewRow = due.heard.row !== heard.row && !hasStopped(moment.game, moment.now);
    if (isNewRow || due.cue === "start") show({ announcement: announcement(moment) });
    heard = due.heard;
    if (!due.cue || muted) return;
    play(due.cue, due.cue === "start" ? announcement(moment) : warning(moment), volume);
  });
}

// Which cue is due, so that each sounds once and none sounds late. Pure.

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
