// Named set-ups, and their file. Each is the query of a plan: settings, chips and rows.

import { isSetup, onShelf } from "./shelf.js";

/** @typedef {import("./shelf.js").Setup} Setup */

const LONGEST_NAME = 60;

/** @param {Setup} first @param {Setup} second */
export const byName = (first, second) => first.name.localeCompare(second.name);

export const storedSetups = () => onShelf().setups.sort(byName);

export const asFile = () => JSON.stringify({ blindup: "setups", setups: storedSetups() }, null, 2);

/** @param {string} text @returns {Setup[] | null} null unless all of it is sound */
export function fromFile(text) {
  try {
    /** @type {{setups: Setup[]}} */
    const { setups } = JSON.parse(text);
    if (!setups.every(isSetup)) return null;
    return setups.map(({ name, query }) => ({ name: name.slice(0, LONGEST_NAME), query }));
  } catch (_) {
    return null;
  }
}
