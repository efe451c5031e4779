// The server's reading of a list of names, shown while it is typed.

import { setChildren } from "../dom.js";
import { fetchFragment } from "../fragments.js";

const TYPING_PAUSE_MS = 250;

/**
 * @param {HTMLElement} reading where to show it, with the address to ask in `data-url`
 * @param {HTMLInputElement[]} fields what the reading depends on
 * @param {typeof import("../game/http.js").request} request
 * @returns {() => Promise<void>} shows it at once
 */
export function followNames(reading, fields, request) {
  let timer = 0;
  const typed = () =>
    new URLSearchParams(
      fields
        .filter(({ type, checked }) => type !== "checkbox" || checked)
        .map(({ name, value }) => [name, value]),
    );

  async function showReading() {
    const body = typed();
    const post = { method: "POST", body };
    const { fragment } = await fetchFragment(String(reading.dataset.url), post, request);
    if (String(body) !== String(typed())) return;
    setChildren(reading, [fragment || ""]);
    reading.dispatchEvent(new Event("shown"));
  }

  for (const field of fields) {
    field.addEventListener("input", () => {
      clearTimeout(timer);
      timer = setTimeout(showReading, TYPING_PAUSE_MS);
    });
  }
  return showReading;
}
