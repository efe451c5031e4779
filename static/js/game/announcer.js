// Sounds the cues, with this device's mute and volume, and tells screen readers of each new row.

import { input, onClick, one, reveal, show } from "../dom.js";
import { recall, remember } from "../storage.js";
import { hasStopped } from "./countdown.js";
import { heardAtFirst, nextCue } from "./cues.js";
import { onKey } from "./keys.js";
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
