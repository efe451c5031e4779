// Choosing a language leaves the page. Its forms wait in this tab, and on its return are posted for
// the server to draw again: see blindup/common/redrawing.py.

import { all, byId, element } from "./dom.js";

/** @typedef {{path: string, query: string, typed: string[]}} Kept */

const KEY = "blindup.language-change";
const SECRETS = ["admin_code", "key"];
const TOKEN = "csrfmiddlewaretoken";

const link = /** @type {HTMLAnchorElement} */ (byId("language"));
const { posted } = byId("content").dataset;

/** The names of the fields that the server has drawn again. */
export const redrawn = posted ? posted.split(" ") : [];
/** Whether the page is being left with its forms kept. */
export let isKept = false;

function fieldsNow() {
  const fields = new URLSearchParams();
  for (const form of /** @type {HTMLFormElement[]} */ (all('form[method="post"]'))) {
    new FormData(form).forEach((value, name) => {
      if (typeof value === "string" && !SECRETS.includes(name)) fields.append(name, value);
    });
  }
  return fields;
}

/** @param {URLSearchParams} one @param {URLSearchParams} other */
const differences = (one, other) =>
  [...new Set([...one.keys(), ...other.keys()])].filter(
    (name) => name !== TOKEN && one.getAll(name).join() !== other.getAll(name).join(),
  );

/** @param {URLSearchParams} drawn what the forms held at first */
function keep(drawn) {
  const fields = fieldsNow();
  // On a page that answers a form, what was drawn is typing too.
  const isRefused = posted === "";
  const typed = [...redrawn, ...differences(fields, drawn), ...(isRefused ? fields.keys() : [])];
  isKept = store(typed.length ? { path: location.pathname, query: String(fields), typed } : null);
}

/** @param {Kept} kept @param {URLSearchParams} fresh what the forms hold in the new language */
function sendBack({ query, typed }, fresh) {
  const fields = new URLSearchParams(query);
  const changed = differences(fields, fresh).filter((name) => typed.includes(name));
  if (!changed.length) return;
  fields.set("typed", changed.join(" "));
  const form = element("form", "");
  fields.forEach((value, name) =>
    form.append(Object.assign(element("input", ""), { type: "hidden", name, value })),
  );
  document.body.append(Object.assign(form, { method: "post" }));
  /** @type {HTMLFormElement} */ (form).submit();
}

function showRedrawn() {
  // Or a reload would ask whether to send the form again.
  history.replaceState(null, "", location.href);
  for (const control of /** @type {HTMLInputElement[]} */ (all("form [name]"))) {
    if (!redrawn.includes(control.name)) continue;
    const fold = control.closest("details.fold");
    if (fold) fold.setAttribute("open", "");
    control.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/**
 * Given once, and only to a page that comes straight back from the choice.
 * @returns {Kept | null}
 */
function takeKept() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const hasComeBack = document.referrer === link.href || (visit && visit.type === "back_forward");
  try {
    const kept = JSON.parse(sessionStorage.getItem(KEY) || "null");
    store(null);
    // An import's preview comes back by way of the page above it.
    return hasComeBack && kept && kept.path.startsWith(location.pathname) ? kept : null;
  } catch (_) {
    return null;
  }
}

/** Storage can be full or forbidden. @param {Kept | null} kept */
function store(kept) {
  try {
    if (kept) sessionStorage.setItem(KEY, JSON.stringify(kept));
    else sessionStorage.removeItem(KEY);
    return Boolean(kept);
  } catch (_) {
    return false;
  }
}

// By then the page's own scripts have filled in their fields, and are listening.
document.addEventListener("DOMContentLoaded", () => {
  const [drawn, kept] = [fieldsNow(), takeKept()];
  if (kept) sendBack(kept, drawn);
  if (redrawn.length) showRedrawn();
  link.addEventListener("click", () => keep(drawn));
});
// The browser has kept the page itself.
addEventListener("pageshow", ({ persisted }) => persisted && (isKept = store(null)));
