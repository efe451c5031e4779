/** Tells the server this device's time zone, and shows that a long upload is under way. */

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
