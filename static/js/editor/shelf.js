// The set-ups and the chip case. The server keeps them, and this browser a copy, so that each
// can fill the other again.

import { request } from "../game/http.js";
import { recall, remember } from "../storage.js";

/** @typedef {{name: string, query: string}} Setup the query is a plan's: settings, chips and rows */
/** @typedef {{id: string | null, revision: number, case: string}} Shelf */
/** @typedef {{add?: Setup[], put?: Setup, delete?: string, case?: string, spare_case?: string}} Change */

const ADDRESS = "/structure/shelf";
const LONGEST_NAME = 60;

/** @type {Shelf & {setups: Setup[]} | null} the server's last answer, if it could not be copied */
let uncopied = null;
let token = "";
let turn = Promise.resolve(true);

/** @param {any} setup @returns {setup is Setup} */
const isSetup = (setup) =>
  Boolean(setup && setup.name) && typeof setup.name === "string" && typeof setup.query === "string";

export function onShelf() {
  const setups = recall("setups", /** @type {unknown} */ ([]));
  const shelf = recall("shelf", /** @type {Shelf} */ ({ id: null, revision: 0, case: "" }));
  return uncopied || { ...shelf, setups: Array.isArray(setups) ? setups.filter(isSetup) : [] };
}

/** @param {Shelf & {setups: Setup[]}} answer */
function copy(answer) {
  const shelf = { id: answer.id, revision: answer.revision, case: answer.case };
  uncopied = remember("setups", answer.setups) && remember("shelf", shelf) ? null : answer;
  return true;
}

/** @param {Change} change */
async function post(change) {
  const headers = { "Content-Type": "application/json", "X-CSRFToken": token };
  const answer = await request(ADDRESS, { method: "POST", headers, body: JSON.stringify(change) });
  return answer.status === 200 && copy(answer.json);
}

/** A copy of another shelf, or of a later day than a restored server's, is added and not dropped. */
async function fetchShelf() {
  const { status, json } = await request(ADDRESS);
  if (status !== 200) return false;
  const mine = onShelf();
  token = json.csrf_token;
  const isKnown = json.id && json.id === mine.id && json.revision >= mine.revision;
  if (isKnown || !(mine.setups.length || mine.case)) return copy(json);
  return post({ add: mine.setups, spare_case: mine.case });
}

/**
 * Bring the copy up to date, and then make the change, if there is one.
 * @param {Change} [change]
 * @returns {Promise<boolean>} whether the server has it
 */
export function updateShelf(change) {
  turn = turn.then(async () => (await fetchShelf()) && (!change || post(change)));
  return turn;
}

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
