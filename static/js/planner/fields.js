// The planner's inputs, by name.

import { showWhatApplies } from "../conditions.js";
import { all } from "../dom.js";

/** @typedef {Record<string, string>} Values */

export const form = /** @type {HTMLFormElement} */ (document.getElementById("plan-form"));

/** @param {string} name */
export function field(name) {
  const found = form.elements.namedItem(name);
  const isField =
    found instanceof HTMLInputElement ||
    found instanceof HTMLSelectElement ||
    found instanceof HTMLTextAreaElement;
  return isField ? found : null;
}

/** @param {Values} values */
export function setValues(values) {
  for (const [name, value] of Object.entries(values)) {
    const input = field(name);
    if (input instanceof HTMLInputElement && input.type === "checkbox")
      input.checked = value === "on";
    else if (input && input.value !== value) input.value = value;
  }
  followChoices();
}

/** Only a menu or a tick box hides a field, so that nothing jumps while a figure is typed. */
export function followChoices() {
  /** @type {Record<string, unknown>} */
  const chosen = {};
  for (const input of form.elements) {
    if (input instanceof HTMLSelectElement) chosen[input.name] = input.value;
    if (input instanceof HTMLInputElement && input.type === "checkbox")
      chosen[input.name] = input.checked;
  }
  showWhatApplies(form, chosen);
}

export function query() {
  const parameters = new URLSearchParams();
  new FormData(form).forEach((value, name) =>
    parameters.append(name, inAnyLanguage(name, String(value))),
  );
  return parameters;
}

/**
 * An amount of "1.500" is kept as 1500, since it may be read again in another language.
 * @param {string} name
 * @param {string} text
 */
function inAnyLanguage(name, text) {
  const input = field(name);
  const grouped = /^(\D*[1-9]\d{0,2})([.,])(\d{3}\D*)$/.exec(text);
  return input && grouped && (input.dataset.thousands || "").includes(grouped[2])
    ? grouped[1] + grouped[3]
    : text;
}

/** Tie each input to the error that the server has just put beside it, and open its fold. */
export function markErrors() {
  for (const holder of form.querySelectorAll(".field__error")) {
    const input = document.getElementById(holder.id.replace(/_error$/, ""));
    if (!input) continue;
    const wrong = holder.childElementCount > 0;
    const notes = [holder.id, `${input.id}_helptext`].filter((id) => document.getElementById(id));
    input.setAttribute("aria-invalid", String(wrong));
    input.setAttribute("aria-describedby", notes.join(" "));
    if (wrong)
      all("details", form).forEach((fold) => fold.contains(input) && fold.setAttribute("open", ""));
  }
}
