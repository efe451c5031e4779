// "Join a game": the camera, one-tap photos and recent games.

import { byId, element } from "../dom.js";
import { recentGames } from "../storage.js";
import { gettext } from "../words.js";
import { hasCamera, lookForGame } from "./camera.js";

const form = /** @type {HTMLFormElement} */ (byId("scan"));
const photo = /** @type {HTMLInputElement} */ (byId("id_photo"));
const video = /** @type {HTMLVideoElement} */ (byId("viewfinder"));
let looking = new AbortController();

/** @param {string} text */
function say(text) {
  const earlier = document.getElementById("id_photo_error");
  if (earlier) earlier.hidden = true;
  // Setting the same text again would have a screen reader repeat it.
  if (byId("scan-status").textContent !== text) byId("scan-status").textContent = text;
}

/** @param {"start-camera" | "stop-camera" | "take-photo"} offered */
function offer(offered) {
  const buttons = ["start-camera", "stop-camera", "take-photo"].map(byId);
  const hadFocus = buttons.some((button) => button === document.activeElement);
  for (const button of buttons) button.hidden = button.id !== offered;
  if (hadFocus) byId(offered).focus();
}

async function startCamera() {
  looking = new AbortController();
  offer("stop-camera");
  try {
    const url = await lookForGame(video, form.action, { signal: looking.signal, say });
    offer("start-camera");
    say(url || looking.signal.aborted ? "" : gettext("No game’s QR code was seen."));
    if (url) location.assign(url);
  } catch (_) {
    offer("take-photo");
    say(gettext("The camera could not be opened. Take a photo, or type the game code."));
  }
}

/** @param {boolean} fromCamera */
function askForPicture(fromCamera) {
  looking.abort();
  // Some phones offer the camera only with this attribute, and the gallery only without it.
  if (fromCamera) photo.setAttribute("capture", "environment");
  else photo.removeAttribute("capture");
  photo.value = "";
  photo.click();
}

function sendPicture() {
  if (!photo.value) return;
  say(gettext("Reading the picture…"));
  form.submit();
}

function showRecentGames() {
  const list = byId("recent-games");
  list.textContent = "";
  for (const { code, name, path } of recentGames()) {
    const link = element(
      "a",
      "",
      element("b", "", name || code),
      name ? element("span", "", code) : "",
    );
    link.setAttribute("href", path);
    list.append(element("li", "", link));
  }
  byId("recent").hidden = !list.firstChild;
}

byId("plain-upload").hidden = true;
byId("scan-buttons").hidden = false;
offer(hasCamera() ? "start-camera" : "take-photo");
byId("start-camera").addEventListener("click", startCamera);
byId("stop-camera").addEventListener("click", () => looking.abort());
byId("take-photo").addEventListener("click", () => askForPicture(true));
byId("choose-picture").addEventListener("click", () => askForPicture(false));
video.addEventListener("playing", () => form.scrollIntoView());
photo.addEventListener("change", sendPicture);
showRecentGames();
// "Back" may bring the page out of memory, just as it was left.
window.addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  say("");
  showRecentGames();
});
