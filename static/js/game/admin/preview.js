// What a command would do, shown before it is sent. An open preview follows the game.

import { one, setChildren, show } from "../../dom.js";
import { agreedTo, closeDialog } from "../dialogs.js";
import { errorsIn } from "../errors.js";
import { newId } from "../http.js";
import { levelLines } from "../levels.js";
import { current, subscribe } from "../store.js";
import { forecastText } from "./forecast.js";
import { drawMoneyPreview } from "./money_preview.js";
import { showErrors } from "./notice.js";
import { post } from "./posting.js";

/** @param {Snapshot} snapshot */
function drawLevels(snapshot) {
  const moment = current(snapshot);
  setChildren(one("#preview tbody"), levelLines(moment, moment.row));
  show({ "preview-before": forecastText(current()), "preview-after": forecastText(moment) });
}

/** @type {Record<string, (snapshot: Snapshot) => void>} By the id of their dialog. */
const DRAWINGS = { preview: drawLevels, "money-preview": drawMoneyPreview };

/** @type {(() => void) | null} Brings the open preview up to date. */
let follow = null;

/**
 * @param {Command} command
 * @param {string} id the dialog that shows it
 * @param {(errors: Errors) => void} [onErrors]
 * @param {(snapshot: Snapshot) => void} [draw]
 * @returns {Promise<Command | null>} the command to send, if the admin agrees
 */
export async function previewed(command, id, onErrors = showErrors, draw = DRAWINGS[id]) {
  const apply = /** @type {HTMLButtonElement} */ (one(`#${id} [data-agree]`));
  let shown = command;
  let latest = "";

  /** @returns {Promise<boolean>} false when it is refused */
  async function update() {
    const asked = (latest = newId());
    const { row } = current();
    apply.disabled = true;
    // Forced, so that an objection is raised once, on Apply.
    const answer = await post({ ...command, id: asked, preview: true, force: true });
    if (asked !== latest) return true;
    if (answer.status !== 200 || !answer.json) {
      closeDialog(apply);
      onErrors(errorsIn(answer));
      return false;
    }
    draw(answer.json);
    // The server refuses a plan for a row that the clock has since left.
    if (id === "preview") shown = { ...command, from_row: row };
    apply.disabled = false;
    return true;
  }

  follow = update;
  const agreed = (await update()) && (await agreedTo(id));
  follow = null;
  latest = "";
  return agreed ? shown : null;
}

export function setUpPreview() {
  subscribe(() => follow && follow());
}
