// The log of what happened when, and the bar that undoes its latest action.

import { all, one, setChildren } from "../../dom.js";
import { fill, gettext } from "../../words.js";
import { dated } from "../format.js";
import { current } from "../store.js";
import { isTakenBack, latestUnsent, whenQueueChanges } from "./commands.js";
import { beforeCommand } from "./controls.js";
import { keepCurrent } from "./keep_current.js";
import { ask } from "./questions.js";

/**
 * Someone else's action may have arrived just as the thumb came down.
 * @param {HTMLElement} action
 */
function isMeant({ dataset: { by }, firstElementChild: words }) {
  if (!by || !words) return true;
  const question = fill(gettext("Undo what %(name)s did?"), { name: by });
  return ask({ text: `${question}\n${words.textContent}`, agreement: gettext("Undo") });
}

/** In this device's time zone. @param {DocumentFragment} fragment */
export function writeInstants(fragment) {
  for (const time of all("[data-instant]", fragment)) {
    time.textContent = dated(Number(time.dataset.instant), current().now);
  }
  return fragment;
}

export function setUpLog() {
  const log = one("#log");
  const button = /** @type {HTMLButtonElement} */ (one("#undo"));
  let drawn = "";
  /** The latest action in the log. @type {HTMLElement | null} */
  let logged = null;

  const isLoggedNext = () => logged && logged.dataset.undoes && !isTakenBack(logged.dataset.undoes);

  /** What has not been sent was done after all that the log has. */
  function drawLatest() {
    const unsent = latestUnsent();
    const waiting = unsent && unsent.isWaiting ? unsent.label : "";
    const isGone = !logged || isTakenBack(String(logged.dataset.undoes));
    const latest = waiting || (logged && !isGone ? logged : "");
    const bar = one("#latest-action");
    button.disabled = !unsent && !isLoggedNext();
    if (bar.firstChild !== latest) setChildren(bar, [latest]);
  }

  const caughtUp = keepCurrent(String(log.dataset.url), (fragment) => {
    writeInstants(fragment);
    // Each chip count fetches the log again, which must not be read out again.
    const html = Array.from(fragment.children, ({ outerHTML }) => outerHTML).join("");
    if (html === drawn) return;
    drawn = html;
    logged = one("[data-undoes]", fragment);
    logged.remove();
    drawLatest();
    const [focused] = all(":focus", log);
    setChildren(log, [fragment]);
    if (focused) all(`#${focused.id}`, log).forEach((again) => again.focus());
  });

  // Naming the action means that two admins who undo it together take back only that one.
  beforeCommand("undo", async (command) => {
    const unsent = latestUnsent();
    if (unsent) return { ...command, command_id: unsent.id };
    await caughtUp();
    const action = isLoggedNext() && logged;
    return action && (await isMeant(action))
      ? { ...command, command_id: action.dataset.undoes }
      : null;
  });
  whenQueueChanges(drawLatest);
}
