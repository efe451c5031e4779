// What need not tick without the server is drawn by it, and swapped in here.

import { all, setChildren } from "./dom.js";
import { requestPatiently } from "./game/http.js";

/**
 * @typedef {object} Drawn
 * @property {number} status 0 when nothing answered
 * @property {Headers} headers
 * @property {DocumentFragment | null} fragment null after a failure
 */

// A 400 is the same form with its errors.
const DRAWN = [200, 400];

/** @param {string} html a page or a part of one, in which the server has escaped all text */
export function parse(html) {
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}

/**
 * @param {string} url
 * @param {RequestInit} [options]
 * @param {typeof requestPatiently} [send]
 * @returns {Promise<Drawn>}
 */
export async function fetchFragment(url, options = {}, send = requestPatiently) {
  const fromScript = { ...options, headers: { "X-Requested-With": "fetch" } };
  const { status, headers, text } = await send(url, fromScript);
  return { status, headers, fragment: DRAWN.includes(status) ? parse(text) : null };
}

/**
 * For a fragment that follows typing. An answer is dropped once a newer one has been asked for.
 * @param {() => Promise<Drawn>} fetchIt
 * @param {(answer: Drawn) => void} draw
 * @returns {(pauseMs?: number) => void} asks, unless it is called again within the pause
 */
export function latestOnly(fetchIt, draw) {
  let latest = 0;
  return (pauseMs = 0) => {
    clearTimeout(latest);
    const mine = setTimeout(async () => {
      const answer = await fetchIt();
      if (mine === latest) draw(answer);
    }, pauseMs);
    latest = mine;
  };
}

/**
 * Each element that matches, with the one on the page that has its id.
 * @param {ParentNode} fragment
 * @param {string} selector
 */
export const counterparts = (fragment, selector) =>
  /** @type {{fresh: HTMLElement, shown: HTMLElement}[]} */ (
    all(selector, fragment)
      .map((fresh) => ({ fresh, shown: document.getElementById(fresh.id) }))
      .filter(({ shown }) => shown)
  );

/**
 * Put the elements that match in place of their counterparts. The focus stays with its id.
 * @param {ParentNode} fragment
 * @param {string} selector
 * @param {(shown: HTMLElement, fresh: HTMLElement) => boolean} [stays]
 */
export function swap(fragment, selector, stays = () => false) {
  const focused = document.activeElement;
  for (const { fresh, shown } of counterparts(fragment, selector)) {
    if (!stays(shown, fresh)) shown.replaceWith(fresh);
  }
  const again = focused && !focused.isConnected && document.getElementById(focused.id);
  if (again) again.focus({ preventScroll: true });
}

/**
 * The same for their contents, and only if those differ, since a screen reader reads them out.
 * @param {ParentNode} fragment
 * @param {string} selector
 * @returns {boolean} whether any did
 */
export function swapContents(fragment, selector) {
  const changed = counterparts(fragment, selector).filter(
    ({ fresh, shown }) => shown.innerHTML !== fresh.innerHTML,
  );
  for (const { fresh, shown } of changed) setChildren(shown, Array.from(fresh.childNodes));
  return changed.length > 0;
}

/**
 * The address that sending the form would open.
 * @param {HTMLFormElement} form
 * @param {FormData} [fields]
 */
export const addressOf = (form, fields = new FormData(form)) =>
  `${form.getAttribute("action")}?${new URLSearchParams(/** @type {any} */ (fields))}`;
