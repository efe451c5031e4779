// The last settings, kept on this device.

import { recall, remember } from "../storage.js";

/** @typedef {import("./fields.js").Values} Values */

const KEY = "planner";
// The planner only carries these to the game, or back to the club.
export const FOR_THE_START = ["name", "names", "phones", "look", "again", "setup"];
const NEVER_KEPT = ["tz", ...FOR_THE_START];
// These belong to one evening, and would be wrong the next time.
const TONIGHT_ONLY = ["start", "date"];
const TONIGHT_MS = 8 * 60 * 60 * 1000;

/**
 * @param {URLSearchParams} parameters
 * @param {boolean} [withCase] false while this page has had no case, which is no reason to forget one
 */
export function keepSettings(parameters, withCase = false) {
  /** @type {Values} */
  const values = {};
  parameters.forEach((value, name) => {
    if (!NEVER_KEPT.includes(name)) values[name] = value;
  });
  if (!withCase && !values.case) {
    const last = lastSettings();
    if (last && "case" in last) values.case = last.case;
    else delete values.case;
  }
  remember(KEY, { at: Date.now(), values });
}

/** @returns {Values | null} */
export function lastSettings() {
  const kept = recall(KEY, /** @type {{at: number, values: Values} | null} */ (null));
  if (!kept) return null;
  const values = { ...kept.values };
  if (Date.now() - kept.at > TONIGHT_MS) TONIGHT_ONLY.forEach((name) => delete values[name]);
  return values;
}

export function forgetSettings() {
  remember(KEY, { at: 0, values: { case: "" } });
}
