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
  const { status, counters, terms } = game;
  const labels = { ready: gettext("Start"), running: gettext("Pause"), paused: gettext("Resume") };
  one("#play").dataset.command = status === "running" ? "pause" : "resume";
  if (status !== "finished") show({ play: labels[status] });
  reveal({ "has-bonus": terms.bonus_chips });
  const idle = {
    "#previous": row === 0,
    "#next": row === game.rows.length - 1,
    "#bring-back": counters.players_left === counters.entries,
  };
  for (const [selector, disabled] of Object.entries(idle)) {
    for (const button of all(selector)) button.toggleAttribute("disabled", disabled);
  }
}

export function setUpControls() {
  for (const type of ["next", "previous"]) {
    beforeCommand(type, (command) => ({ ...command, from_row: current().row }));
  }
  onClick("button[data-command]", press);
  for (const button of all("[data-key]")) {
    onKey(String(button.dataset.key), () => button.offsetParent && button.click());
  }
  subscribe(draw);
}
