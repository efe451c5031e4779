// Keeps the cash page in step with the game. The server draws it all, and this swaps the parts in.

import { all, byId, copyText, onClick, one } from "../dom.js";
import { fetchFragment, swap } from "../fragments.js";
import { request } from "../game/http.js";

const POLL_MS = 2000;
// A second tap would take off the mark that the first has made, or pay whoever has moved up.
const SECOND_TAP_MS = 700;
const FINGER_PX = 20;

let queue = Promise.resolve();
let lastTap = { key: "", at: 0, y: NaN };

/** One request at a time, so that an old answer never draws over a newer one. @param {() => Promise<void>} task */
const inTurn = (task) => (queue = queue.then(task));

/** What a button is about, whichever way it points. @param {Element | null} button */
function subjectOf(button) {
  if (!(button instanceof HTMLButtonElement) || !button.form) return "";
  return `${button.form.id} ${button.name.endsWith("paid") ? button.value.split(":")[0] : button.value}`;
}

/** @param {HTMLElement} part */
function isInUse(part) {
  const fields = all("select, input:not([type=hidden])", part);
  const isFilled = (/** @type {any} */ field) =>
    field.type === "text" ? field.value : field.checked || (field.name === "player" && field.value);
  return fields.some((field) => field === document.activeElement || isFilled(field));
}

/**
 * @param {DocumentFragment} page
 * @param {string} [sent] the id of the form that this answers
 */
function draw(page, sent) {
  const focused = subjectOf(document.activeElement);
  swap(page, "[data-part]", (shown, fresh) => shown.hidden === fresh.hidden);
  swap(page, "[data-live]", (part) => part.id !== sent && isInUse(part));
  if (sent) swap(page, "#refusal");
  const again = focused && all("button").find((button) => subjectOf(button) === focused);
  if (again) again.focus({ preventScroll: true });
  byId("copied").hidden = true;
}

/** Signed out or gone: the server's own page says which. @param {number} status */
const isLost = (status) => [401, 403, 404].includes(status);

/** @param {boolean} [evenIfSame] */
async function follow(evenIfSame) {
  const query = new URLSearchParams(location.search);
  if (!evenIfSame) query.set("since", String(byId("totals").dataset.version));
  const { status, fragment } = await fetchFragment(`?${query}`, {}, request);
  if (isLost(status)) return location.reload();
  if (fragment) draw(fragment);
  byId("stale").hidden = Boolean(fragment) || status === 204;
}

async function poll() {
  if (!document.hidden) await inTurn(follow);
  setTimeout(poll, POLL_MS);
}

/**
 * @param {string} sent
 * @param {FormData} body
 */
async function send(sent, body) {
  const post = { method: "POST", body };
  const { status, fragment } = await fetchFragment(location.href, post, request);
  if (isLost(status)) return location.reload();
  if (fragment) draw(fragment, sent);
  byId("unsent").hidden = Boolean(fragment);
}

document.addEventListener("click", (event) => {
  const button = event.target;
  if (!(button instanceof HTMLButtonElement) || !button.form || button.form.method !== "post")
    return;
  event.preventDefault();
  const key = subjectOf(button);
  const isRepeat = key === lastTap.key || Math.abs(event.clientY - lastTap.y) < FINGER_PX;
  // The server counts a filled-in form once, however often it is sent.
  if (isRepeat && !isInUse(button.form) && event.timeStamp - lastTap.at < SECOND_TAP_MS) return;
  const y = button.name === "pay_out" && event.detail ? event.clientY : NaN;
  lastTap = { key, at: event.timeStamp, y };
  const [sent, body] = [button.form.id, new FormData(button.form)];
  body.append(button.name, button.value);
  inTurn(() => send(sent, body));
});

// The list follows the choice, so that what is copied is never for another holder.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement) || target.name !== "box") return;
  const query = new URLSearchParams(location.search);
  query.set("box", target.value);
  history.replaceState(null, "", `?${query}#settle-up`);
  inTurn(() => follow(true));
});

onClick("[data-copy]", async () => {
  const open = all("#transfers li").filter((line) => !line.querySelector('[aria-pressed="true"]'));
  const copied = await copyText(open.map((line) => line.textContent).join("\n"));
  byId("copied").hidden = !copied;
  byId("not-copied").hidden = copied;
});

one("[data-copy]").hidden = false;
document.addEventListener("visibilitychange", () => document.hidden || inTurn(follow));
setTimeout(poll, POLL_MS);
