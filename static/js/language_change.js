// Choosing a language leaves the page, so what a form holds waits in this tab for its return.

import { all, byId, element } from "./dom.js";

/** @typedef {[string, string][]} Fields */

const PREFIX = "blindup.language-change ";
// A guard says what the page showed. It goes with the typing, which would be stale without it.
const GUARD = "[data-guard]";
const LEFT_OUT = `button, [type="hidden"]:not(${GUARD}), [type="file"]`;
const SECRET = `[type="password"], [name="admin_code"]`;

const link = /** @type {HTMLAnchorElement} */ (byId("language"));

/**
 * For a form that the server draws again from all that it holds.
 * @param {HTMLFormElement} form
 * @param {string} name by which the page that comes back asks for it
 * @param {() => boolean} [holdsWork]
 */
export function keepOverLanguageChange(form, name, holdsWork = () => true) {
  const texts = () => [...new FormData(form)].filter(([, value]) => typeof value === "string");
  return keep(name, () => (holdsWork() ? /** @type {Fields} */ (texts()) : []));
}

/**
 * For plain forms. What nobody has changed comes afresh, as the new language writes it.
 * @returns {Fields} what was kept, and has no field on this page
 */
export function keepTypingOverLanguageChange() {
  const name = `typing ${location.pathname}`;
  const isSentBack = byId("content").hasAttribute("data-posted");
  const drawn = new Map(controls().map((control) => [keyOf(control), stateOf(control)]));
  const kept = new Map(fieldsKept(name) || []);
  for (const control of controls()) {
    const state = kept.get(keyOf(control));
    if (state !== undefined && state !== stateOf(control)) putBack(control, state);
    kept.delete(keyOf(control));
  }
  keep(name, () => {
    const typed = controls().filter(
      (control) => isSentBack || stateOf(control) !== drawn.get(keyOf(control)),
    );
    const guards = controls().filter((control) => typed.length && control.matches(GUARD));
    return [...typed, ...guards].map((control) => [keyOf(control), stateOf(control)]);
  });
  return [...kept].map(([key, state]) => [key.split(" ")[0], state]);
}

/**
 * @param {HTMLFormElement} form
 * @param {Fields} fields
 */
export function addHidden(form, fields) {
  for (const [name, value] of fields) {
    form.append(Object.assign(element("input", ""), { type: "hidden", name, value }));
  }
}

const controls = () =>
  /** @type {HTMLInputElement[]} */ (
    all('form[method="post"] [name]').filter(
      (control) => !control.matches(`${LEFT_OUT}, ${SECRET}`),
    )
  );

/** @param {HTMLInputElement} control */
const isTick = ({ type }) => type === "checkbox" || type === "radio";

/** @param {HTMLInputElement} control */
const keyOf = (control) => `${control.name} ${isTick(control) ? control.value : control.id}`;

/** @param {HTMLInputElement} control */
const stateOf = (control) => (isTick(control) ? String(control.checked) : control.value);

/**
 * @param {HTMLInputElement} control
 * @param {string} state
 */
function putBack(control, state) {
  if (isTick(control)) control.checked = state === "true";
  else control.value = state;
  const fold = control.closest("details");
  if (fold) fold.open = true;
  // By then every script that follows the field is listening.
  addEventListener("load", () => {
    for (const type of ["input", "change"])
      control.dispatchEvent(new Event(type, { bubbles: true }));
  });
}

/**
 * @param {string} name
 * @param {() => Fields} fieldsNow
 * @returns {() => boolean} whether the page is being left with its fields kept
 */
export function keep(name, fieldsNow) {
  let isKept = false;
  link.addEventListener("click", () => (isKept = store(name, fieldsNow())));
  // The browser has kept the page itself.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) store(name, []);
    isKept = false;
  });
  return () => isKept;
}

/**
 * Given once, and only to a page that comes straight back from the choice.
 * @param {string} name
 * @returns {Fields | null}
 */
export function fieldsKept(name) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(PREFIX + name) || "null");
    store(name, []);
    return hasComeBack() ? kept : null;
  } catch (_) {
    return null;
  }
}

function hasComeBack() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return document.referrer === link.href || (visit && visit.type === "back_forward");
}

/**
 * Storage can be full or forbidden.
 * @param {string} name
 * @param {Fields} fields
 * @returns {boolean} whether any are stored
 */
function store(name, fields) {
  try {
    if (fields.length) sessionStorage.setItem(PREFIX + name, JSON.stringify(fields));
    else sessionStorage.removeItem(PREFIX + name);
    return fields.length > 0;
  } catch (_) {
    return false;
  }
}
