// The case that the host typed is kept apart from any plan, and is offered whenever it is not in use.

import { byId, input } from "../dom.js";
import { onShelf, updateShelf } from "../editor/shelf.js";
import { lastSettings } from "./memory.js";

const TYPING_PAUSE_MS = 1000;

const field = input("#id_case");
const button = byId("case-again");
// The second is what typing on this page has replaced.
let [own, earlier] = ["", ""];
let timer = 0;

const offered = () => [own, earlier].find((text) => text && text !== field.value) || "";

function draw() {
  button.hidden = !offered();
}

function keepTyped() {
  if (timer) updateShelf({ case: own });
  clearTimeout(timer);
  timer = 0;
}

/** @param {Event} event */
function noteTyping(event) {
  if (!(/** @type {Element} */ (event.target).closest("#case-fold")) || !field.value.trim()) return;
  own = field.value;
  clearTimeout(timer);
  timer = window.setTimeout(keepTyped, TYPING_PAUSE_MS);
}

/** A usual set, or the case of the last settings, is better than none. @param {string} text */
function keepSpare(text) {
  if (own || !text) return;
  own = text;
  updateShelf({ spare_case: text });
}

function useAgain() {
  field.value = offered();
  field.dispatchEvent(new Event("input", { bubbles: true }));
  draw();
  byId("case-add").focus();
}

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<string>} the host's own case, once the server has been asked
 */
export async function setUpOwnCase(form) {
  const last = lastSettings();
  form.addEventListener("input", noteTyping);
  form.addEventListener("focusout", keepTyped);
  button.addEventListener("click", useAgain);
  await updateShelf();
  earlier = onShelf().case;
  own = own || earlier;
  keepSpare((last && last.case) || "");
  document.addEventListener("plan-updated", () => {
    keepSpare(field.value);
    draw();
  });
  draw();
  return own;
}
