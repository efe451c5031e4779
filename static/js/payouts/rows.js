// Rows are added and removed at once, here. A list that came back from the server would replace
// whatever had been typed while it was on its way. Without scripts, the server does the same.

import { all, one } from "../dom.js";
import { guardAgainstDoubleTaps } from "../game/double_taps.js";

const NUMBERED = ["id", "for", "aria-describedby"];

/** @param {HTMLElement} list */
function changed(list) {
  const rows = all("[data-row]", list);
  rows.forEach((row, index) => {
    for (const part of all("*", row)) {
      for (const name of NUMBERED.filter((name) => part.hasAttribute(name))) {
        part.setAttribute(name, String(part.getAttribute(name)).replace(/\d+/g, `${index + 1}`));
      }
    }
  });
  const add = one(".rows__add", list);
  add.hidden = rows.length >= Number(add.dataset.most);
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLElement} list */
function addRow(list) {
  const blank = one("template", list);
  const number = all("[data-row]", list).length + 1;
  // The blank row is number 0, in its words too.
  blank.insertAdjacentHTML("beforebegin", blank.innerHTML.replace(/\s0(?=\s*["<])/g, ` ${number}`));
  changed(list);
  all("input[inputmode]", list)[number - 1].focus();
}

/**
 * @param {HTMLElement} list
 * @param {Element} row
 */
function removeRow(list, row) {
  row.remove();
  changed(list);
  one(".rows__add", list).focus({ preventScroll: true });
}

guardAgainstDoubleTaps();
document.addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest(".rows button");
  if (!button) return;
  event.preventDefault();
  const list = /** @type {HTMLElement} */ (button.closest(".rows"));
  const row = button.closest("[data-row]");
  if (row) removeRow(list, row);
  else addRow(list);
});
