// What every club page has: today's date, copying, printing, menus, and sending a form once.

import { all, byId, copyText, onClick } from "../dom.js";
import { redrawn } from "../language_change.js";

const SAID_FOR_MS = 2000;
const PATIENCE_MS = 5000;
const YEAR_SECONDS = 365 * 24 * 60 * 60;

// "Today" is the reader's own day. This page may have been drawn before the server knew the zone.
const { timeZone = "" } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `zone=${timeZone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
const now = new Date();
const today = new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
for (const field of /** @type {HTMLInputElement[]} */ (all("input[data-today]"))) {
  if (!redrawn.includes(field.name)) field.defaultValue = today;
}

for (const button of all("[data-copy]")) {
  const label = button.textContent;
  button.hidden = false;
  button.addEventListener("click", async () => {
    if (!(await copyText(String(byId(String(button.dataset.copy)).textContent)))) return;
    button.textContent = String(button.dataset.done);
    setTimeout(() => (button.textContent = label), SAID_FOR_MS);
  });
}

all("[data-print]").forEach((button) => (button.hidden = false));
onClick("[data-print]", () => window.print());

document.addEventListener("click", ({ target }) => {
  for (const menu of all(".menu[open]")) {
    if (!menu.contains(/** @type {Node} */ (target))) menu.removeAttribute("open");
  }
});

document.addEventListener("keydown", ({ key }) => {
  for (const summary of key === "Escape" ? all(".menu[open] > summary") : []) {
    summary.click();
    summary.focus();
  }
});

// The answer to a second press would replace that to the first, which may hold a new key.
let sentAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PATIENCE_MS) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pageshow", () => (sentAt = -Infinity));
