// Updates the plan as the form changes. The server does every sum.

import { setUpCharges } from "../charges.js";
import { all, byId, one } from "../dom.js";
import { setUpSetups } from "../editor/setups.js";
import { addressOf, fetchFragment, latestOnly, swap, swapContents } from "../fragments.js";
import { guardAgainstDoubleTaps } from "../game/double_taps.js";
import { field, followChoices, form, markErrors, query, setValues } from "./fields.js";
import { Following } from "./derived_fields.js";
import { FOR_THE_START, forgetSettings, keepSettings, lastSettings } from "./memory.js";
import { setUpOwnCase } from "./own_case.js";

const TYPING_PAUSE_MS = 350;
// What acts on the plan, or leaves the page.
const NEEDS_THE_PLAN = '[formaction], .switch, #print, a[href]:not([href^="#"], #restore)';
// An update takes these from the new page. The inputs stay put.
const DRAWN =
  '#plan, #presets, #case-changes, .switch, #plan-form [id$="-summary"], #plan-form .field__error';
const READ_OUT = "#headline, #id_start_reading, #id_end_reading";

const following = new Following();
/** @type {Record<string, Record<string, string>>} what was typed before each switch went off */
const beforeOff = {};
let edited = false;
let hasHadCase = false;
/** @type {HTMLElement | null} the link or button last pressed while the plan was out of date */
let held = null;
/** @type {Map<string, boolean>} the switches pressed meanwhile, and whether each is wanted on */
const heldSwitches = new Map();
let isHolding = false;
let isUpToDate = true;
/** @type {((answered: boolean) => void)[]} */
const waiting = [];

const askForPlan = latestOnly(fetchPlan, drawPlan);

function refresh(pauseMs = 0) {
  isUpToDate = false;
  askForPlan(pauseMs);
}

function fetchPlan() {
  const fields = new FormData(form);
  following.tellServer(fields);
  return fetchFragment(addressOf(form, fields));
}

/** @param {import("../fragments.js").Drawn} answer */
function drawPlan({ fragment }) {
  isUpToDate = Boolean(fragment);
  byId("unreachable").hidden = isUpToDate;
  if (fragment) {
    swapContents(fragment, READ_OUT);
    swap(fragment, DRAWN);
    showAnswer();
    document.dispatchEvent(new Event("plan-updated"));
  }
  waiting.splice(0).forEach((resume) => resume(isUpToDate));
}

/** @returns {Promise<boolean>} whether the plan has caught up with the form */
function caughtUp() {
  if (isUpToDate) return Promise.resolve(true);
  refresh();
  return new Promise((resume) => waiting.push(resume));
}

function firstWrongField() {
  return /** @type {HTMLElement | null} */ (form.querySelector('[aria-invalid="true"]'));
}

function showAnswer() {
  setValues(following.learn(byId("plan").dataset));
  markErrors();
  hasHadCase = hasHadCase || Boolean(query().get("case"));
  if (edited) record();
}

/** The address is the plan, and this device remembers it. */
function record() {
  history.replaceState(null, "", `${form.action}?${query()}`);
  if (!firstWrongField()) keepSettings(query(), hasHadCase);
}

/**
 * An update replaces the links that carry the plan, so the new one is found by its id or its words.
 * @param {HTMLElement} pressed
 */
async function pressWhenCaughtUp(pressed) {
  if (pressed.matches(".switch")) heldSwitches.set(pressed.id, !isOn(pressed));
  else held = pressed;
  if (isHolding) return;
  isHolding = true;
  const answered = await flipHeldSwitches();
  const last = held;
  held = null;
  heldSwitches.clear();
  isHolding = false;
  if (!last) return;
  if (!answered) {
    if (last instanceof HTMLAnchorElement && !last.closest(".planner")) location.assign(last.href);
    return;
  }
  const again = last.isConnected
    ? last
    : byId(last.id) || all("#plan a").find((link) => link.textContent === last.textContent);
  if (again) again.click();
  else focusFirstWrongField();
}

/** @returns {Promise<boolean>} whether the plan has caught up with them all */
async function flipHeldSwitches() {
  while (await caughtUp()) {
    const [next] = heldSwitches;
    if (!next) return true;
    const [id, isWanted] = next;
    heldSwitches.delete(id);
    // Rebuys may have taken it with them.
    if (isOn(byId(id)) !== isWanted) flip(byId(id));
  }
  return false;
}

/** @param {HTMLElement} toggle */
function isOn(toggle) {
  return toggle.getAttribute("aria-checked") === "true";
}

function focusFirstWrongField() {
  const wrong = firstWrongField();
  if (wrong) wrong.focus();
  return Boolean(wrong);
}

/** @param {HTMLElement} link a preset, a switch or a fix */
function change(link) {
  const values = JSON.parse(link.dataset.fields || "{}");
  Object.keys(values).forEach((name) => following.stop(name));
  following.resume((link.dataset.follows || "").split(",").filter(Boolean));
  setValues(values);
  edited = true;
  refresh();
  // A fix goes away with its warning, and would take the focus with it.
  if (link.closest("#plan")) byId("plan").focus({ preventScroll: true });
  const time = link.closest(".reading") && field(Object.keys(values)[0]);
  if (time) time.focus();
}

/**
 * A switch that comes back on brings back what was typed for it.
 * @param {HTMLElement} pressed
 */
function flip(pressed) {
  const wasOn = isOn(pressed);
  const [name] = Object.keys(JSON.parse(pressed.dataset.fields || "{}"));
  const typed = beforeOff[pressed.id];
  delete beforeOff[pressed.id];
  const { value } = /** @type {HTMLInputElement} */ (field(name));
  if (wasOn && value !== "none" && !following.fields.has(name))
    beforeOff[pressed.id] = { [name]: value };
  if (!wasOn && typed)
    Object.assign(pressed.dataset, { fields: JSON.stringify(typed), follows: "" });
  pressed.setAttribute("aria-checked", String(!wasOn));
  change(pressed);
}

/** @param {MouseEvent} event */
function handleClick(event) {
  const pressed = /** @type {Element} */ (event.target).closest(NEEDS_THE_PLAN);
  if (!(pressed instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const isSwitch = pressed.matches(".switch");
  if (pressed.dataset.fields && !pressed.id.startsWith("fix-") && !isSwitch) change(pressed);
  else if (!isUpToDate && !pressed.hasAttribute("download")) pressWhenCaughtUp(pressed);
  else if (isSwitch) flip(pressed);
  else if (pressed.dataset.fields) change(pressed);
  else if (pressed.id === "print") print();
  else if (!pressed.hasAttribute("formaction") || !focusFirstWrongField()) return;
  event.preventDefault();
}

/** An address with a plan in it wins over what this device remembers. */
async function openPage() {
  const asked = new URLSearchParams(location.search);
  const hasPlan = [...asked.keys()].some((name) => !FOR_THE_START.includes(name) && field(name));
  const values = (!hasPlan && lastSettings()) || {};
  const lacksCase = !hasPlan && !("case" in values);
  showAnswer();
  if (Object.keys(values).length) following.askAbout(values);
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (!asked.get("tz") && zone && zone !== "Etc/Unknown") values.tz = zone;
  setValues(values);
  if (Object.keys(values).length) refresh();
  // The browser may have cleared the last settings, and the case outlives them.
  const own = await setUpOwnCase(form);
  if (!own || !lacksCase || query().get("case")) return;
  setValues({ case: own });
  refresh();
}

/** @param {Event} event */
function handleTyping(event) {
  const { name, value } = /** @type {HTMLInputElement} */ (event.target);
  const rebuys = byId("rebuys-switch");
  if (name === "rebuys" && value === "none" && rebuys.matches('[aria-checked="true"]'))
    flip(rebuys);
  following.stop(name);
  edited = true;
  refresh(TYPING_PAUSE_MS);
}

guardAgainstDoubleTaps();
setUpCharges(one(".charges"));
form.addEventListener("input", handleTyping);
form.addEventListener("input", followChoices);
// Going back, the browser puts the choices back without a word.
addEventListener("pageshow", followChoices);
// Back may bring the page out of memory, with no Continue and a Start that leads to the last game.
form.addEventListener("submit", () =>
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload()),
);
form.addEventListener("formdata", (event) => following.dropOpen(event.formData));
document.addEventListener("click", handleClick);
byId("restore").addEventListener("click", forgetSettings);
document.documentElement.classList.add("scripted");
byId("update").addEventListener("click", (event) => {
  event.preventDefault();
  refresh();
});
setUpSetups(async () => {
  await caughtUp();
  return firstWrongField() ? null : query();
});
// The page's other scripts are listening by then.
document.addEventListener("DOMContentLoaded", openPage);
