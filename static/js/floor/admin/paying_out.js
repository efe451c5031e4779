// The prompt to pay whoever has gone out in the money, one at a time.

import { all, onClick, one, setChildren } from "../../dom.js";
import { bringIntoView } from "./news.js";

// The next player's prompt takes this one's place, and a second tap must not pay them.
const SECOND_TAP_MS = 700;

/** @type {Set<string | undefined>} */
const putOff = new Set();
/** @type {HTMLElement[]} */
let waiting = [];
/** @type {string | undefined} */
let shown;

/** @param {HTMLElement[]} prompts the latest to go out first */
export function promptToPay(prompts) {
  waiting = prompts;
  const slot = one("#paying-out");
  const next = prompts.find(({ dataset }) => !putOff.has(dataset.payOut));
  // Drawing the same prompt again would take the focus, and be read out again.
  if (shown === (next && next.outerHTML)) return;
  shown = next && next.outerHTML;
  setChildren(slot, next ? [next.cloneNode(true)] : []);
  if (!next) return;
  const buttons = /** @type {HTMLButtonElement[]} */ (all("button", slot));
  for (const button of buttons) button.disabled = true;
  setTimeout(() => buttons.forEach((button) => (button.disabled = false)), SECOND_TAP_MS);
  bringIntoView(slot);
}

export function setUpPayingOut() {
  onClick("[data-pay-later]", () => {
    for (const { dataset } of waiting) putOff.add(dataset.payOut);
    promptToPay(waiting);
  });
}
