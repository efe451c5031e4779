/** Tells the server this device's time zone, and shows that a long upload is under way. */

import { byId, element } from "../dom.js";
import { fieldsKept } from "../editor/language_change.js";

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
  for (const [name, value] of kept) {
    preview.append(Object.assign(element("input", ""), { type: "hidden", name, value }));
  }
  preview.submit();
}
