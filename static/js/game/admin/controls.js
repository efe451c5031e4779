// `<button data-command="TYPE" data-fields='{"json": 1}'>`, and the keys that press such buttons.
// `data-preview="ID"` shows its outcome in that dialog first.

import { all, onClick, one, reveal, show } from "../../dom.js";
import { gettext } from "../../words.js";
import { onKey } from "../device.js";
import { current, subscribe } from "../store.js";
import { send } from "./commands.js";
import { sendPreviewed } from "./preview.js";

/** @typedef {(command: Command) => Command | null | Promise<Command | null>} Step */

/** @type {Map<string, Step>} */
const steps = new Map();
/** @type {WeakSet<HTMLElement>} Pressed, and not yet answered. */
const busy = new WeakSet();

/**
 * Step in between a button and its command, to complete it or, with null, to call it off.
 * @param {string} type
 * @param {Step} step
 */
export function beforeCommand(type, step) {
  steps.set(type, step);
}

/** @param {HTMLElement} button */
async function press(button) {
  const repeats = button.hasAttribute("data-repeats");
  if (busy.has(button) && !repeats) return;
  busy.add(button);
  const {
    command: type = "",
    fields = "{}",
    preview,
    label = String(button.textContent).trim(),
  } = button.dataset;
  const pressed = { type, ...JSON.parse(fields) };
  const step = steps.get(type);
  const command = step ? await step(pressed) : pressed;
  const sending = { label, repeats };
  if (
    command &&
    (await (preview ? sendPreviewed(command, preview, sending) : send(command, sending)))
  ) {
    button.dispatchEvent(new Event("sent", { bubbles: true }));
  }
  busy.delete(button);
}

/** @param {Moment} moment */
function draw({ game, row }) {
  const isPaused = game.status === "paused";
  one("#play").dataset.command = isPaused ? "resume" : "pause";
  show({ play: isPaused ? gettext("Resume") : gettext("Pause") });
  reveal({ "under-way": isPaused || game.status === "running" });
  const idle = { previous: row === 0, next: row === game.rows.length - 1 };
  for (const [type, disabled] of Object.entries(idle)) {
    for (const button of all(`[data-command="${type}"]`))
      button.toggleAttribute("disabled", disabled);
  }
}

/** A key presses what is on the screen, or under More. @param {string} key */
function pressByKey(key) {
  const button = all(`[data-key="${key}"]`).find(
    (each) => each.offsetParent || (each.closest("#more") && !each.closest("[hidden]")),
  );
  if (button) button.click();
}

export function setUpControls() {
  for (const type of ["next", "previous"]) {
    beforeCommand(type, (command) => ({ ...command, from_row: current().row }));
  }
  onClick("button[data-command]", press);
  for (const { dataset } of all("[data-key]"))
    onKey(String(dataset.key), () => pressByKey(String(dataset.key)));
  subscribe(draw);
}
