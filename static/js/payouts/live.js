// While someone types, only the result is replaced, so that the caret and a phone's keyboard stay
// put. The form's errors and summaries are kept in step, and a result that is stale is marked.

import { byId } from "../dom.js";
import {
  addressOf,
  counterparts,
  fetchFragment,
  latestOnly,
  swap,
  swapContents,
} from "../fragments.js";

const TYPING_PAUSE_MS = 400;
const FOLLOWED_ATTRIBUTES = ["aria-invalid", "aria-describedby", "placeholder", "disabled"];

const form = /** @type {HTMLFormElement} */ (byId("calculator"));

/** @param {DocumentFragment} page */
function followFields(page) {
  for (const { fresh, shown } of counterparts(page, "input, select, textarea, [data-start-from]")) {
    // Nobody can be typing in a disabled field, and it is not sent: it shows the server's figure.
    if (shown instanceof HTMLInputElement && (shown.disabled || fresh.hasAttribute("disabled"))) {
      shown.value = fresh.getAttribute("value") || "";
    }
    for (const name of FOLLOWED_ATTRIBUTES) {
      const value = fresh.getAttribute(name);
      if (value === null) shown.removeAttribute(name);
      else shown.setAttribute(name, value);
    }
  }
}

/**
 * Amounts that no longer match the form must not be recorded, nor started from.
 * @param {boolean} onlyAgreed whether the change leaves the three methods as they are
 */
function markStale(onlyAgreed) {
  const result = document.getElementById("result");
  if (result && !onlyAgreed) result.setAttribute("aria-busy", "true");
  const stale = onlyAgreed ? "#haggle .record" : ".record, [data-start-from]";
  for (const button of document.querySelectorAll(stale)) button.setAttribute("disabled", "");
}

/** @param {import("../fragments.js").Drawn} answer */
function draw({ fragment, headers }) {
  byId("offline").hidden = Boolean(fragment);
  if (!fragment) return;
  followFields(fragment);
  swap(fragment, "#result");
  swapContents(fragment, ".field__error, [data-follows]");
  const address = headers.get("Content-Location");
  if (address) history.replaceState(null, "", address);
}

const update = latestOnly(() => fetchFragment(addressOf(form)), draw);

form.addEventListener("input", ({ target }) => {
  markStale(target instanceof Element && Boolean(target.closest("#haggle")));
  update(TYPING_PAUSE_MS);
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  update();
});
document.body.classList.add("live");

// A link from the result to a field opens the fold around it, and adds nothing to the history.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("#result a[href^='#']");
  const field = link instanceof HTMLAnchorElement && document.getElementById(link.hash.slice(1));
  if (!field) return;
  event.preventDefault();
  const fold = field.closest("details");
  if (fold) fold.open = true;
  const wrong = field.querySelector("[aria-invalid]") || field.querySelector("input, button");
  (wrong instanceof HTMLElement ? wrong : field).focus();
});
