// The last settings, kept on this device.

import { recall, remember } from "../storage.js";

/** @typedef {import("./fields.js").Values} Values */

const KEY = "planner";
const NEVER_KEPT = ["tz", "name", "names", "look", "again"];
// These belong to one evening, and would be wrong the next time.
const TONIGHT_ONLY = ["start", "date"];
const TONIGHT_MS = 8 * 60 * 60 * 1000;

/** @param {URLSearchParams} parameters */
export function keepSettings(parameters) {
  /** @type {Values} */
  const values = {};
  parameters.forEach((value, name) => {
    if (!NEVER_KEPT.includes(name)) values[name] = value;
  });
  remember(KEY, { at: Date.now(), values });
}

/** @returns {Values} */
export function lastSettings() {
  const kept = recall(KEY, { at: 0, values: /** @type {Values} */ ({}) });
  const values = { ...kept.values };
  if (Date.now() - kept.at > TONIGHT_MS) TONIGHT_ONLY.forEach((name) => delete values[name]);
  return values;
}

export function forgetSettings() {
  remember(KEY, null);
}
