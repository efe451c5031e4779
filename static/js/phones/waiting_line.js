// Names the oldest waiting request to staff who are on another page than the clock.

import { one } from "../dom.js";
import { request } from "../game/http.js";

const POLL_MS = 3000;
const BUZZ_MS = 200;
// This device is signed out, or the game has gone.
const FINAL = [401, 403, 404];

const link = one("#waiting-line a");
let newest = 0;

/** @param {{id: number, title: string}[]} waiting */
function draw(waiting) {
  link.hidden = !waiting.length;
  if (!waiting.length) return;
  const text = waiting[0].title + (waiting.length > 1 ? ` (+${waiting.length - 1})` : "");
  const words = one("span", link);
  if (words.textContent !== text) words.textContent = text;
  const { id } = waiting[waiting.length - 1];
  if (id > newest && navigator.vibrate) navigator.vibrate(BUZZ_MS);
  newest = Math.max(id, newest);
}

async function poll() {
  if (!document.hidden) {
    const { status, json } = await request(String(one("#waiting-line").dataset.url));
    if (FINAL.includes(status)) return draw([]);
    if (status === 200) draw(json.requests);
  }
  setTimeout(poll, POLL_MS);
}

poll();
