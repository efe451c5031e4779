// Choosing a language leaves the page, so what a form holds waits in this tab for its return.

import { byId } from "../dom.js";

const KEY = "blindup.language-change";

const link = /** @type {HTMLAnchorElement} */ (byId("language"));

/**
 * @param {HTMLFormElement} form
 * @param {string} name by which the page that comes back asks for it
 * @param {() => boolean} [holdsWork]
 * @returns {() => boolean} whether the page is being left with its form kept
 */
export function keepOverLanguageChange(form, name, holdsWork = () => true) {
  let isKept = false;
  link.addEventListener("click", () => {
    const fields = [...new FormData(form)].filter(([, value]) => typeof value === "string");
    isKept = holdsWork() && store(JSON.stringify({ name, fields }));
  });
  // The browser has kept the page itself.
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) store("");
    isKept = false;
  });
  return () => isKept;
}

/**
 * Given once, and only to a page that comes straight back from the choice.
 * @param {string} name
 * @returns {[string, string][] | null}
 */
export function fieldsKept(name) {
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) || "{}");
    store("");
    return kept.name === name && hasComeBack() ? kept.fields : null;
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

/** Storage can be full or forbidden. @param {string} text */
function store(text) {
  try {
    sessionStorage.setItem(KEY, text);
    return true;
  } catch (_) {
    return false;
  }
}
