// Full screen, keys, buzzing, keeping the screen awake, and showing fallback.js that the page works.

import { element, input, onClick, reveal } from "../dom.js";
import { recall, remember } from "../storage.js";
import { onTick } from "./store.js";

const RETAKE_MS = 1000;
const UNHEARD_MS = 20000;
const BUZZ_MS = [200, 100, 200];

const page = document.documentElement;

/** iPhones cannot. */
export const buzz = () => navigator.vibrate && navigator.vibrate(BUZZ_MS);

function toggleFullScreen() {
  const isFull = document.fullscreenElement || document.webkitFullscreenElement;
  const change = isFull
    ? document.exitFullscreen || document.webkitExitFullscreen
    : page.requestFullscreen || page.webkitRequestFullscreen;
  if (change) Promise.resolve(change.call(isFull ? document : page)).catch(() => {});
}

export function setUpFullScreen() {
  // iPhones have no full screen for a page.
  reveal({ "full-screen": page.requestFullscreen || page.webkitRequestFullscreen });
  onClick("[data-full-screen]", toggleFullScreen);
  onKey("f", toggleFullScreen);
}

/** @type {HTMLVideoElement | null} */
let video = null;
let locked = false;

function invisibleVideo() {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  if (!canvas.captureStream || !pen) return null;
  canvas.width = canvas.height = 2;
  const made = /** @type {HTMLVideoElement} */ (element("video", "keep-awake"));
  made.muted = true;
  made.setAttribute("playsinline", "");
  made.setAttribute("aria-hidden", "true");
  made.srcObject = canvas.captureStream();
  // A stream has frames only when drawn on, and the page counts as loading until the first.
  const draw = () => pen.fillRect(0, 0, 2, 2);
  draw();
  setInterval(draw, 1000);
  return document.body.appendChild(made);
}

/**
 * WebKit stays awake only for a video with sound, which takes a tap. Other browsers are spared it,
 * because they have no way to leave the guest's own music playing.
 * @param {HTMLVideoElement} muted
 */
function addSilence(muted) {
  const Context = window.AudioContext || window.webkitAudioContext;
  if (!/^Apple/.test(navigator.vendor) || !Context) return;
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = "ambient";
  const [silence] = new Context().createMediaStreamDestination().stream.getAudioTracks();
  /** @type {MediaStream} */ (muted.srcObject).addTrack(silence);
  muted.muted = false;
}

/**
 * Plain http has no Wake Lock, but most browsers stay awake while a video stream is in view.
 * @param {boolean} inTap
 */
function playVideo(inTap) {
  video = video || invisibleVideo();
  if (video && video.muted && inTap) addSilence(video);
  if (video && video.paused) video.play().catch(() => {});
}

const sayWhetherAwake = () => reveal({ awake: locked, "may-sleep": !locked });

async function stayAwake(inTap = false) {
  if (document.hidden || locked) return;
  locked = true;
  try {
    const lock = await navigator.wakeLock.request("screen");
    lock.addEventListener("release", () => {
      locked = false;
      sayWhetherAwake();
      setTimeout(() => stayAwake(), RETAKE_MS); // Not at once: a device may drop each one that it grants.
    });
  } catch (_) {
    locked = false;
    playVideo(inTap);
  }
  sayWhetherAwake();
}

export function setUpWakeLock() {
  stayAwake();
  document.addEventListener("visibilitychange", () => stayAwake());
  // Safari grants either only after a tap.
  document.addEventListener("click", ({ isTrusted }) => stayAwake(isTrusted));
}

/** With each tick of a page that hears from the server. An open socket has a watch of its own. */
export function showSignsOfLife() {
  onTick(({ game, link, now }) => {
    const hears = link === "live" || link === "gone" || now - game.server_time < UNHEARD_MS;
    if (hears) window.dispatchEvent(new Event("alive"));
  });
}

// Single-key shortcuts. They give way to dialogs, fields and focused controls.

/** @type {Map<string, () => void>} */
const actions = new Map();

/**
 * @param {string} key a `KeyboardEvent.key`, in lower case
 * @param {() => void} action
 */
export function onKey(key, action) {
  actions.set(key, action);
}

/** @param {KeyboardEvent} event */
function isTaken({ target, key }) {
  if (document.querySelector("dialog[open]")) return true;
  if (!(target instanceof Element)) return false;
  if (target.closest("input, select, textarea")) return true;
  if (key === " ") return Boolean(target.closest("button, summary"));
  return key.startsWith("Arrow") && Boolean(target.closest('[role="tab"], [role="tabpanel"]'));
}

export function setUpKeys() {
  const enabled = input("#use-keys");
  enabled.checked = recall("keys", true);
  enabled.addEventListener("change", () => remember("keys", enabled.checked));

  document.addEventListener("keydown", (event) => {
    const action = actions.get(String(event.key).toLowerCase());
    const combined = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || !enabled.checked || combined || isTaken(event)) return;
    event.preventDefault();
    if (!event.repeat) action();
  });

  // A clicked button keeps the focus, and the space bar would then count another rebuy.
  document.addEventListener(
    "click",
    ({ target, detail }) => {
      const button = detail > 0 && target instanceof Element && target.closest("button");
      if (button && !button.closest("dialog")) button.blur();
    },
    true,
  );
}
