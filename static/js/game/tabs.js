// Any `role="tablist"` whose tabs name their panels in `aria-controls`. Hidden tabs are skipped.
// `data-tab="ID"` leads to that panel from elsewhere. A panel hears "selected" as it comes forward.

import { all, fitAll, onClick, one } from "../dom.js";

/** @param {HTMLElement} tab */
const siblings = (tab) => all('[role="tab"]', /** @type {Element} */ (tab.parentElement));

/** @param {HTMLElement} chosen */
export function selectTab(chosen) {
  for (const tab of siblings(chosen)) {
    tab.setAttribute("aria-selected", String(tab === chosen));
    tab.tabIndex = tab === chosen ? 0 : -1;
    one(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
  }
  one(`#${chosen.getAttribute("aria-controls")}`).dispatchEvent(new Event("selected"));
  fitAll();
}

/** @param {KeyboardEvent} event */
function moveByKey(event) {
  const tab = event.target;
  if (!(tab instanceof HTMLElement) || tab.getAttribute("role") !== "tab") return;
  const tabs = siblings(tab).filter((each) => each.offsetParent);
  const here = tabs.indexOf(tab);
  /** @type {Record<string, number | undefined>} */
  const moves = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 };
  const index = moves[event.key];
  if (index === undefined) return;
  event.preventDefault();
  const next = tabs[(index + tabs.length) % tabs.length];
  selectTab(next);
  next.focus();
}

export function setUpTabs() {
  onClick('[role="tab"]', selectTab);
  onClick("[data-tab]", (button) => {
    const tab = one(`#${button.dataset.tab}-tab`);
    selectTab(tab);
    tab.focus();
    tab.scrollIntoView();
  });
  document.addEventListener("keydown", moveByKey);
}
