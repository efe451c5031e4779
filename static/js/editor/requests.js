// Posts the editor's form in the background, so that a failure leaves the page as it is.

import { byId } from "../dom.js";
import { parse } from "../fragments.js";

const MOST_BYTES = 1024 * 1024;

export const form = /** @type {HTMLFormElement} */ (byId("editor"));

/** @typedef {{page?: DocumentFragment, goTo?: string, file?: Blob}} Answer */

let latest = 0;

/**
 * @param {string} action
 * @returns {Promise<Answer>} empty after a failure, or if a later request has overtaken this one
 */
export async function post(action) {
  const body = new FormData(form);
  body.set("do", action);
  const file = body.get("file");
  body.delete("file");
  // The start of a file that is too large is enough for the server to say so.
  if (action === "read" && file instanceof File && file.name) {
    body.set("file", file.slice(0, MOST_BYTES + 1), file.name);
  }
  const mine = ++latest;
  const headers = { "X-In-Background": "1" };
  const response = await fetch(location.href, { method: "POST", body, headers }).catch(() => null);
  const answer = response && (await read(response).catch(() => null));
  if (mine !== latest) return {};
  const isRefusal = Boolean(
    response && (response.redirected || /^40[34]/.test(`${response.status}`)),
  );
  byId("turned-away").hidden = !isRefusal;
  byId("unreachable").hidden = Boolean(answer) || isRefusal;
  return answer || {};
}

/** @param {Response} response @returns {Promise<Answer | null>} */
async function read(response) {
  const goTo = response.headers.get("X-Go-To");
  if (goTo) return { goTo };
  if (response.headers.has("Content-Disposition")) return { file: await response.blob() };
  const page = parse(await response.text());
  return page.getElementById("editor") ? { page } : null;
}
