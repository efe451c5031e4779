// The editor's page. The server makes every change and every check.

import { byId } from "../dom.js";
import { counterparts, swap } from "../fragments.js";
import { guardAgainstDoubleTaps } from "../game/double_taps.js";
import { isKept, redrawn } from "../language_change.js";
import { keepSettings } from "../planner/memory.js";
import { offerFile } from "./downloads.js";
import { forgetRowsPutAside, putRowsAside } from "./own_rows.js";
import { form, post } from "./requests.js";
import { setUpSetups } from "./setups.js";

const TYPING_PAUSE_MS = 600;
const CHANGES_NO_ROW = /^(read|label|discard)/;

const isBeforeGame = Boolean(document.getElementById("setups"));
let timer = 0;
let busy = false;
// A page that came back from a refused save, or a change of language, holds changes too.
let unsaved =
  Boolean(document.getElementById("refusal")) || redrawn.some((name) => /^row-/.test(name));

const isPreviewing = () => Boolean(document.getElementById("take"));
const plan = () => new URLSearchParams(byId("setup-query").getAttribute("value") || "");

/** @param {DocumentFragment} page @param {string} selector */
function replace(page, selector, { always = false } = {}) {
  swap(page, selector, (shown, fresh) => !always && shown.isEqualNode(fresh));
  // Not every browser asks before a page is left.
  if (isBeforeGame && unsaved) putRowsAside(plan());
}

/** Bring the warnings and totals up to date, and leave the inputs to whoever is typing. */
async function check() {
  clearTimeout(timer);
  const { page } = busy || isPreviewing() ? { page: undefined } : await post("check");
  if (!page) return false;
  const row = document.activeElement && document.activeElement.closest(".row");
  const messages = () => (row ? String(row.children[row.children.length - 1].textContent) : "");
  const before = messages();
  replace(page, "[data-live]");
  if (messages() !== before) byId("news").textContent = messages();
  for (const { fresh, shown } of counterparts(page, ".row [aria-invalid]")) {
    shown.setAttribute("aria-invalid", String(fresh.getAttribute("aria-invalid")));
    shown.className = fresh.className;
  }
  return true;
}

/** Read the sheet by its labels, and leave the grid to whoever is labelling it. */
async function relabel() {
  const { page } = busy ? { page: undefined } : await post("label");
  if (!page) return;
  replace(page, "#reading");
  byId("news").textContent = byId("outcome").textContent;
}

/** @param {string} action @param {string} pressed the id of the button */
async function act(action, pressed) {
  if (busy) return;
  busy = true;
  clearTimeout(timer);
  form.setAttribute("aria-busy", "true");
  const { page, goTo, file } = await post(action);
  busy = false;
  form.removeAttribute("aria-busy");
  if (goTo) leaveFor(goTo);
  if (file) offerFile(file, `structure.${action.split(":")[1]}`);
  if (!page) return;
  unsaved = unsaved || !CHANGES_NO_ROW.test(action);
  replace(page, "[data-part]", { always: true });
  byId("news").textContent = byId("main").dataset.news || "";
  moveFocus(pressed);
}

/** @param {string} address */
function leaveFor(address) {
  unsaved = false;
  if (isBeforeGame) {
    keepSettings(new URL(address, location.href).searchParams);
    forgetRowsPutAside();
  }
  location.assign(address);
}

/** @param {string} pressed */
function moveFocus(pressed) {
  const asked = byId("main").dataset.focus || "";
  const fault = pressed === "take" ? ", #outcome.notice" : "";
  const wrong = form.querySelector(`#refusal, .field > [aria-invalid="true"]${fault}`);
  const wanted = wrong || document.getElementById(asked) || document.getElementById(pressed);
  const target = /** @type {HTMLElement} */ (wanted || byId("rows-title"));
  // A closed fold hides its button, and a row at either end has one that is disabled.
  const fold = target.closest("details");
  const unusable = fold && (!fold.open || target.matches(":disabled"));
  /** @type {HTMLElement} */ (unusable ? fold.firstElementChild : target).focus();
  if (target.matches("h2")) target.scrollIntoView();
  if (target instanceof HTMLInputElement && target.closest(".row")) target.select();
}

form.addEventListener("click", (event) => {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button || button.name !== "do") return;
  event.preventDefault();
  if (button.value === "check") check();
  else act(button.value, button.id);
});

form.addEventListener("keydown", (event) => {
  const group = /** @type {Element} */ (event.target).closest("[data-enter]");
  if (event.key !== "Enter" || !group || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  byId(String(group.getAttribute("data-enter"))).click();
});

form.addEventListener("input", (event) => {
  if (!(/** @type {Element} */ (event.target).closest(".rows"))) return;
  unsaved = true;
  clearTimeout(timer);
  timer = setTimeout(check, TYPING_PAUSE_MS);
});

form.addEventListener("change", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (target.id === "id_file") byId("read").click();
  else if (target.id === "across") act("label", "across");
  else if (target.closest("#grid")) relabel();
});

document.addEventListener("click", (event) => {
  if (!(/** @type {Element} */ (event.target).closest("#leave, #too-long button"))) return;
  if (isBeforeGame && unsaved) forgetRowsPutAside();
  unsaved = false;
});

addEventListener("beforeunload", (event) => {
  if ((unsaved || isPreviewing()) && !isKept) event.preventDefault();
});

guardAgainstDoubleTaps();
form.classList.add("editor--scripted");
if (isBeforeGame) {
  setUpSetups(async () => {
    if (isPreviewing()) await act("take", "take");
    return (await check()) && plan().has("rows") ? plan() : null;
  });
}
