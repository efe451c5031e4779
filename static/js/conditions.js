// A setting shows only while its conditions hold. `When.holds` in Python has the same rule.

import { all } from "./dom.js";

/**
 * @param {{name: string, value: string | null, negated: boolean}} condition
 * @param {Record<string, unknown>} values
 */
function holds({ name, value, negated }, values) {
  if (!(name in values)) return true;
  const found = values[name];
  return (value === null ? found !== "off" && Number(found) !== 0 : found === value) !== negated;
}

/**
 * @param {HTMLElement} within
 * @param {Record<string, unknown>} values by the name of their setting
 */
export function showWhatApplies(within, values) {
  for (const holder of all("[data-needs]", within)) {
    /** @type {Parameters<typeof holds>[0][]} */
    const conditions = JSON.parse(String(holder.dataset.needs));
    holder.hidden = !conditions.every((condition) => holds(condition, values));
  }
}
