/** Tells the server this device's time zone, and shows that a long upload is under way. */

import { byId } from "../dom.js";
import { addHidden, fieldsKept } from "../language_change.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("#upload"));
const zone = /** @type {HTMLInputElement} */ (form.querySelector("[name=zone]"));
const busy = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));

const { timeZone = "" } = Intl.DateTimeFormat().resolvedOptions();
zone.value = timeZone.includes("Unknown") ? "" : timeZone;

form.addEventListener("submit", () => {
  busy.textContent = busy.dataset.text || "";
});
window.addEventListener("pageshow", () => {
  busy.textContent = "";
});

// A change of language comes back here from the preview: see preview.js.
const preview = /** @type {HTMLFormElement} */ (byId("preview"));
const kept = fieldsKept(String(preview.getAttribute("action")));
if (kept) {
  addHidden(preview, kept);
  preview.submit();
}
