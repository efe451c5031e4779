// The host's page for the TV: a preview of what is not saved yet, the colour picker, and the panels' order.

import { all, byId, input, onClick, one, reveal } from "../dom.js";
import { showFormErrors } from "../game/errors.js";
import { redrawn } from "../language_change.js";

const PAUSE_MS = 300;
const COLOUR = /^#[\da-f]{6}$/i;
const PREVIEWED = ["message", "theme", "accent", "panels"];

const frame = /** @type {HTMLIFrameElement} */ (byId("preview"));
const saved = frame.src;

function draft() {
  const query = new URLSearchParams();
  for (const form of all("form")) {
    new FormData(/** @type {HTMLFormElement} */ (form)).forEach((value, name) => {
      if (PREVIEWED.includes(name)) query.append(name, String(value));
    });
  }
  return query.toString();
}

function followDraft() {
  // After a change of language the page opens with its draft.
  const asSaved = redrawn.some((name) => PREVIEWED.includes(name)) ? "" : draft();
  let [shown, timer] = [asSaved, 0];
  const update = () => {
    if (draft() === shown || !frame.contentWindow) return;
    shown = draft();
    reveal({ draft: shown !== asSaved, "as-it-is": shown === asSaved });
    // Setting its `src` would give Back a step for each change.
    frame.contentWindow.location.replace(`${saved}?${shown}`);
  };
  document.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(update, PAUSE_MS);
  });
}

/** Drawn at a TV's size and then shrunk, since a phone would enlarge the smallest type. */
function scalePreview() {
  const box = one(".preview");
  box.classList.add("preview--scaled");
  new ResizeObserver(
    () => (frame.style.scale = String(box.clientWidth / frame.offsetWidth)),
  ).observe(box);
}

function setUpPicker() {
  const [picker, typed] = [input("#accent-picker"), input("#id_accent")];
  const follow = () => COLOUR.test(typed.value) && (picker.value = typed.value);
  picker.hidden = false;
  picker.addEventListener("input", () => (typed.value = picker.value));
  typed.addEventListener("input", follow);
  follow();
}

/** @param {HTMLElement} button */
function movePanel(button) {
  const item = /** @type {HTMLElement} */ (button.parentElement);
  const isUp = button.dataset.move === "up";
  const neighbour = isUp ? item.previousElementSibling : item.nextElementSibling;
  // The neighbour moves, so that the button keeps the focus.
  if (neighbour) item.insertAdjacentElement(isUp ? "afterend" : "beforebegin", neighbour);
  item.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * The server turns too large a request away unread, so it cannot say which field was at fault.
 * @param {HTMLFormElement} form
 */
function refuseTooLarge(form) {
  const fields = /** @type {HTMLInputElement[]} */ (all('[type="file"]', form));
  const bytesIn = (/** @type {HTMLInputElement} */ { files }) =>
    Array.from(files || []).reduce((sum, { size }) => sum + size, 0);
  const fits = () => {
    const total = fields.reduce((sum, field) => sum + bytesIn(field), 0);
    const [largest] = fields.slice().sort((a, b) => bytesIn(b) - bytesIn(a));
    const isOver = total > Number(form.dataset.mostBytes);
    showFormErrors(form, isOver ? { [largest.name]: [String(form.dataset.tooLarge)] } : {});
    return !isOver;
  };
  form.addEventListener("change", fits);
  form.addEventListener("submit", (event) => fits() || event.preventDefault());
}

scalePreview();
followDraft();
if (byId("accent-picker")) setUpPicker();
for (const button of all("[data-move]")) button.hidden = false;
onClick("[data-move]", movePanel);
for (const form of all("[data-most-bytes]")) refuseTooLarge(/** @type {HTMLFormElement} */ (form));
