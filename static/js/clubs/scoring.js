// The table of points follows the form as it is typed.

import { byId } from "../dom.js";
import { fetchFragment, latestOnly, swapContents } from "../fragments.js";

const TYPING_PAUSE_MS = 250;

const form = /** @type {HTMLFormElement} */ (byId("scoring"));

function fetchPreview() {
  const body = new FormData(form);
  body.set("preview", "on");
  return fetchFragment(location.pathname, { method: "POST", body });
}

const update = latestOnly(
  fetchPreview,
  ({ fragment }) => fragment && swapContents(fragment, "#points"),
);
form.addEventListener("input", () => update(TYPING_PAUSE_MS));
