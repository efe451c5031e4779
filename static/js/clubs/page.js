// Copying and printing, which need a script, closing a menu, and sending a form once.

import "../zone.js";
import { copyText } from "../clipboard.js";
import { all, byId, onClick } from "../dom.js";
import "../language_change.js";

const SAID_FOR_MS = 2000;
const PATIENCE_MS = 5000;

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
