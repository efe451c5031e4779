// Sounds the cues, with this device's mute and volume, and tells screen readers of each new row.

import { input, onClick, one, reveal, show } from "../dom.js";
import { recall, remember } from "../storage.js";
import {
  WARNING_MS,
  hasStopped,
  isCounting,
  lengthOf,
  rowsTonight,
  waitsForHand,
} from "./countdown.js";
import { onKey } from "./device.js";
import { current, onTick } from "./store.js";
import { inDoubt } from "./time.js";
import { announcement, milestonesAt, warning } from "./wording.js";

// Each kind of screen has its own, so a laptop that also drives the TV can mute one of the two.
const { screen } = one("#screen").dataset;
const MUTED = `muted.${screen}`;
const CALLED = `called.${screen}`;
// A hidden tab still ticks once a minute, and a busy screen may get a few commands as one.
const ASLEEP_MS = 90 * 1000;
const MISSED_COMMANDS = 5;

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
  play("start", announcement(current()));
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

/** News waits for its turn, where a cue replaces the one before it. @param {string} words */
export function announce(words) {
  if (muted) return;
  newsUntil = performance.now() + NEWS_MS;
  play("warning", words);
}

/** A chime alone. */
export const ring = () => announce("");

/** Each once in a game, whatever is reloaded or corrected. One that was missed stays unsaid. */
function callMilestones() {
  const { code } = current().game;
  const stored = recall(CALLED, { code, called: /** @type {string[]} */ ([]) });
  const called = new Set(stored.code === code ? stored.called : []);
  /** @type {Moment | null} */
  let last = null;
  onTick((moment) => {
    const before = last;
    last = moment;
    if (before && before.game === moment.game && before.row === moment.row) return;
    const due = Object.entries(milestonesAt(moment)).filter(([one, is]) => is && !called.has(one));
    if (!due.length) return;
    for (const [one] of due) called.add(one);
    if (called.has("money")) called.add("bubble");
    remember(CALLED, { code, called: Array.from(called) });
    if (!before || hasSlept(before, moment)) return;
    const words = due.map(([, text]) => text).join(" ");
    show({ announcement: before.row === moment.row ? words : `${announcement(moment)} ${words}` });
    announce(words);
  });
}

/** @type {(before: Moment, moment: Moment) => boolean} */
const hasSlept = (before, moment) =>
  moment.now - before.now > ASLEEP_MS ||
  moment.game.version - before.game.version > MISSED_COMMANDS;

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
    play(due.cue, due.cue === "start" ? announcement(moment) : warning(moment));
  });
  callMilestones();
}

// The chime and the voice of this device.

const CHIME_MS = 1000;
// A warning of the hard stop often falls on a change of level, and neither may cut the other off.
const NEWS_MS = 6000;
const NOTES_HZ = { start: [659, 784, 1047], warning: [880] };

/** @type {AudioContext | null} */
let audio = null;
/** @type {number[]} The timers of words that wait for their chime. */
let pending = [];
let newsUntil = 0;
let speechUnlocked = false;

const speech = () => /** @type {SpeechSynthesis | undefined} */ (window.speechSynthesis);

/** Browsers allow the first sound and the first speech only inside a tap. */
async function unlock() {
  const Context = window.AudioContext || window.webkitAudioContext;
  if (!speechUnlocked && speech()) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  speechUnlocked = true;
  if (!audio && Context) audio = new Context();
  await resume();
}

async function resume() {
  if (audio && audio.state !== "running") await audio.resume().catch(() => {});
}

const isUnlocked = () => speechUnlocked && (!audio || audio.state === "running");

/** The best voice for the page's language: one that needs no internet, in the user's accent. */
function voice() {
  const language = document.documentElement.lang.slice(0, 2);
  const rank = (/** @type {SpeechSynthesisVoice} */ each) =>
    4 * Number(each.localService) +
    2 * Number(each.lang.replace("_", "-") === navigator.language) +
    Number(each.default);
  const voices = speech() ? speechSynthesis.getVoices() : [];
  return voices
    .filter((each) => each.lang.startsWith(language))
    .sort((a, b) => rank(b) - rank(a))[0];
}

/**
 * @param {keyof typeof NOTES_HZ} cue
 * @param {string} words
 */
function play(cue, words) {
  if (performance.now() > newsUntil) hush();
  chime(NOTES_HZ[cue]);
  pending.push(setTimeout(() => say(words), cue === "start" ? CHIME_MS : CHIME_MS / 3));
}

function hush() {
  pending.forEach((timer) => clearTimeout(timer));
  pending = [];
  if (speech()) speechSynthesis.cancel();
}

/** @param {number[]} notes */
function chime(notes) {
  // A suspended context would keep the notes, and play them at the next tap.
  if (!audio || audio.state !== "running" || !volume) return;
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + 0.22 * index;
    const tone = audio.createOscillator();
    const gain = audio.createGain(); // iPhones ignore the volume of media, but not a gain.
    tone.type = "triangle";
    tone.frequency.value = frequency;
    gain.gain.setValueAtTime(0.6 * volume, start);
    gain.gain.exponentialRampToValueAtTime(0.001, start + 1);
    tone.connect(gain);
    gain.connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1);
  }
}

/** @param {string} words */
function say(words) {
  if (!speech() || !volume || !words) return;
  const [chosen, voices] = [voice(), speechSynthesis.getVoices()];
  // Some browsers list no voices and speak all the same. One of another language is only noise.
  if (!chosen && voices.length) return;
  // A voice could take "1 600" for two numbers, and "1.600" for a fraction.
  const ungrouped = words.replace(/(\d)[.\u202f\u00a0](?=\d{3})/g, "$1");
  const utterance = new SpeechSynthesisUtterance(ungrouped);
  utterance.lang = chosen ? chosen.lang : document.documentElement.lang;
  utterance.volume = volume;
  // Safari calls every voice the default, and lists its joke voices first. It chooses better itself.
  if (chosen && !voices.every((each) => each.default)) utterance.voice = chosen;
  speechSynthesis.speak(utterance);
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
  const { status, hand } = moment.game;
  const started =
    status === "running" || Boolean(hand) || (status !== "ready" && elapsed(moment) > 0);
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
  if (!(game.status === "running" || waitsForHand(game, row)) || hasStopped(game, moment.now))
    return { heard: { row, started, warned, last: moment }, cue: null };

  const closing = isCounting(game, row) && remaining <= WARNING_MS;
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
