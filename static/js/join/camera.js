// The live camera, which browsers allow only on https and localhost. What a QR code says is never
// followed: the server takes the game code from it, and answers with a path on this site.

import { gettext } from "../words.js";

const PAUSE_MS = 400;
// A phone put down on the table should not send pictures all night.
const MOST_LOOKS = 150;
const LONGEST_SIDE = 960;

export const hasCamera = () =>
  Boolean(navigator.mediaDevices && navigator.mediaDevices.getUserMedia);

/** @typedef {{url?: string, isOther?: boolean}} Sighting a game, another QR code, or nothing */
/** @typedef {(video: HTMLVideoElement) => Promise<Sighting>} Scanner */

/**
 * The browser's own reader where it has one, and otherwise the server's.
 * @param {string} joinUrl
 * @returns {Promise<Scanner>}
 */
async function makeScanner(joinUrl) {
  const endpoint = `${joinUrl}?format=json`;
  const detector = await qrDetector();
  if (!detector) return (video) => sendFrame(video, endpoint);
  /** @type {Set<string>} */
  const others = new Set();
  return async (video) => {
    // Some phones offer a detector whose service is not installed.
    const found = await detector.detect(video).catch(() => null);
    if (!found) return sendFrame(video, endpoint);
    for (const { rawValue } of found) {
      if (others.has(rawValue)) continue;
      const response = await fetch(`${endpoint}&code=${encodeURIComponent(rawValue)}`);
      if (response.ok) return response.json();
      if (response.status === 400) others.add(rawValue);
    }
    return { isOther: found.some(({ rawValue }) => others.has(rawValue)) };
  };
}

/** @returns {Promise<{detect(video: HTMLVideoElement): Promise<{rawValue: string}[]>} | null>} */
async function qrDetector() {
  const Detector = /** @type {any} */ (window).BarcodeDetector;
  const formats = Detector ? await Detector.getSupportedFormats().catch(() => []) : [];
  return formats.includes("qr_code") ? new Detector({ formats: ["qr_code"] }) : null;
}

/**
 * @param {HTMLVideoElement} video
 * @param {string} endpoint
 * @returns {Promise<Sighting>}
 */
async function sendFrame(video, endpoint) {
  const frame = await capture(video);
  if (!frame) return {};
  const body = new FormData();
  body.append("photo", frame, "frame.jpg");
  const response = await fetch(endpoint, { method: "POST", body });
  const answer = await response.json();
  return response.ok ? answer : { isOther: answer.problem === "other_qr_code" };
}

/**
 * @param {HTMLVideoElement} video
 * @returns {Promise<Blob | null>} null until the camera has a picture
 */
async function capture(video) {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d");
  if (!context || !video.videoWidth) return null;
  const scale = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  canvas.width = video.videoWidth * scale;
  canvas.height = video.videoHeight * scale;
  context.drawImage(video, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.8));
}

/**
 * Show the camera and look for a game. Rejects when the camera cannot be opened.
 * @param {HTMLVideoElement} video
 * @param {string} joinUrl
 * @param {{signal: AbortSignal, say: (text: string) => void}} page
 * @returns {Promise<string | null>} the game's path, or null when stopped or tired of looking
 */
export async function lookForGame(video, joinUrl, { signal, say }) {
  const wanted = { facingMode: "environment", width: { ideal: 1280 } };
  const stream = await navigator.mediaDevices.getUserMedia({ video: wanted });
  try {
    video.srcObject = stream;
    video.hidden = false;
    await video.play();
    const scan = await makeScanner(joinUrl);
    for (let looks = 0; looks < MOST_LOOKS && !signal.aborted; looks++) {
      const sighting = await scan(video).catch(() => null);
      if (signal.aborted) break;
      if (sighting && sighting.url) return sighting.url;
      say(advice(sighting));
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    }
    return null;
  } finally {
    for (const track of stream.getTracks()) track.stop();
    video.srcObject = null;
    video.hidden = true;
  }
}

/** @param {Sighting | null} sighting */
function advice(sighting) {
  if (!sighting) return gettext("The server does not answer. Check the Wi-Fi.");
  if (sighting.isOther) return gettext("That QR code does not belong to a game.");
  return gettext("Point the camera at the game’s QR code.");
}
