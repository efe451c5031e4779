// What only the admin may know: the proposal for the tables, and each player's account.

import { all, one, setChildren } from "../../dom.js";
import { keepCurrent } from "../../game/admin/keep_current.js";
import { subscribe } from "../../game/store.js";
import { bringIntoView } from "./news.js";
import { promptToPay, setUpPayingOut } from "./paying_out.js";

/**
 * @typedef {object} Account
 * @property {number} reentries
 * @property {Record<string, number>} charges how many of each
 * @property {boolean} holds_bounty
 * @property {boolean} is_guest
 * @property {string} [own_price] of their latest entry, as `own_chips` are
 * @property {number} [own_chips]
 * @property {number} rebuys
 * @property {number} addons
 * @property {number} bonuses
 * @property {string} paid with `owes`, only for those who take cash
 * @property {string} by_transfer the part of what is paid
 * @property {string} owes
 * @property {string} bounty
 * @property {string} bounties_won
 * @property {number | null} place
 * @property {boolean} is_disqualified
 * @property {string[]} corrections those that apply to them
 */

/**
 * @typedef {object} Books
 * @property {number} table_size
 * @property {number} final_table_size
 * @property {number} balance_gap
 * @property {Record<number, Account>} accounts
 * @property {Record<string, {item: string, parts: string[][], chips: number, take: string[], bonus: boolean, paid: string | null}>} quotes
 * @property {{box: string, transfers: string, owed: string} | null} takings
 */

/** @type {Books | null} */
let books = null;
/** @type {(() => void)[]} */
const listeners = [];
/** @type {(() => Promise<void>) | null} */
let caughtUp = null;

export const tableRules = () => books;

export const takings = () => books && books.takings;

/** What a seat costs. @param {string | number} key the command that buys it, or who waits for it */
export const quoteFor = (key) => books && books.quotes[key];

/**
 * @param {number} id
 * @returns {Account | undefined} nothing for the moment between a command and its accounts
 */
export const accountOf = (id) => (books ? books.accounts[id] : undefined);

/** Call the listener after each command, and again when its accounts arrive. @param {() => void} listener */
export function whenPlayersChange(listener) {
  listeners.push(listener);
  subscribe(listener);
}

/** A proposal that was put off waits on the Seats tab. @param {HTMLElement} [proposal] */
function place(proposal) {
  for (const slot of all("[data-proposals]")) {
    const own = proposal && proposal.dataset.proposal === slot.dataset.proposals ? [proposal] : [];
    // Drawing the same proposal again would take the focus, and be read out again.
    if (slot.innerHTML === own.map(({ outerHTML }) => outerHTML).join("")) continue;
    setChildren(slot, own);
    if (own.length && slot.dataset.proposals === "due") bringIntoView(slot);
  }
  one("#seats-tab").classList.toggle("has-news", Boolean(proposal));
}

/** @param {DocumentFragment} fragment */
function take(fragment) {
  books = JSON.parse(String(one("script", fragment).textContent));
  place(all("[data-proposal]", fragment)[0]);
  promptToPay(all("[data-pay-out]", fragment));
  listeners.forEach((listener) => listener());
}

/** Waits for the accounts, which a game with no names fetches only once they are asked for. */
export function freshAccounts() {
  caughtUp = caughtUp || keepCurrent(String(one("#players").dataset.url), take);
  return caughtUp();
}

export function setUpStaffDetails() {
  setUpPayingOut();
  subscribe(({ game }) => game.players && !caughtUp && freshAccounts());
}
