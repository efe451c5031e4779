// Own levels that are not in the plan wait on this device, and the planner offers them again.

import { byId, input, onClick } from "../dom.js";
import { recall, remember } from "../storage.js";

const KEY = "rows";
// The editor sets these to suit the rows.
const FIELDS = ["rows", "smallest_chip", "rebuy_minutes", "addon_minutes"];

/** @param {URLSearchParams | FormData} plan */
export function putRowsAside(plan) {
  const values = FIELDS.filter((name) => plan.get(name)).map((name) => ({
    [name]: plan.get(name),
  }));
  if (plan.get("rows")) remember(KEY, Object.assign({}, ...values));
}

export const forgetRowsPutAside = () => remember(KEY, null);

function draw() {
  const aside = recall(KEY, /** @type {Record<string, string> | null} */ (null));
  const isInUse = Boolean(aside && aside.rows === input('#plan-form [name="rows"]').value);
  if (isInUse) forgetRowsPutAside();
  byId("rows-aside").hidden = !aside || isInUse;
  const link = /** @type {HTMLAnchorElement} */ (byId("rows-again"));
  const address = new URL(link.href);
  Object.entries(aside || {}).forEach(([name, value]) => address.searchParams.set(name, value));
  link.href = String(address);
  link.dataset.fields = JSON.stringify(aside || {});
}

export function offerRowsPutAside() {
  const form = /** @type {HTMLFormElement} */ (byId("plan-form"));
  // Before the planner's own handler empties the field.
  const keep = (/** @type {Event} */ event) => {
    if (/** @type {Element} */ (event.target).closest("#plan-again")) {
      putRowsAside(new FormData(form));
    }
  };
  document.addEventListener("click", keep, { capture: true });
  onClick("#rows-forget", () => {
    forgetRowsPutAside();
    draw();
    byId("plan").focus({ preventScroll: true });
  });
  document.addEventListener("plan-updated", draw);
  draw();
}
