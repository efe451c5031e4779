// What a command would do, shown before it is sent. The server then does that, or nothing.

import { all, one, reveal, setChildren, show } from "../../dom.js";
import { agreedTo, closeDialog } from "../dialogs.js";
import { errorsIn, isUnanswered } from "../errors.js";
import { timeOfDay } from "../format.js";
import { newId } from "../http.js";
import { levelLines } from "../levels.js";
import { current, watch } from "../store.js";
import { post, send } from "./commands.js";
import { drawEffects } from "./effects.js";
import { forecastText } from "./forecast.js";
import { drawMoneyPreview } from "./money_preview.js";
import { showErrors } from "./notice.js";

/** @param {Snapshot} snapshot */
function drawLevels(snapshot) {
  const moment = current(snapshot);
  setChildren(one("#preview tbody"), levelLines(moment, moment.row));
  show({ "preview-before": forecastText(current()), "preview-after": forecastText(moment) });
}

/** @type {Record<string, (snapshot: Snapshot) => void>} By the id of their dialog. */
const DRAWINGS = { preview: drawLevels, "money-preview": drawMoneyPreview, effects: drawEffects };

/** @type {(() => void) | null} Brings the open preview up to date. */
let follow = null;

/**
 * @param {Command} command
 * @param {string} id the dialog that shows it
 * @param {(errors: Errors) => void} onErrors
 * @param {(snapshot: Snapshot) => void} draw
 * @returns {Promise<Command | null>} the command as it was last shown, if the admin agrees
 */
async function previewed(command, id, onErrors, draw) {
  let [key, latest] = ["", ""];

  let [objection, isOwnDoing] = ["", false];
  const dialog = one(`#${id}`);
  // Such a dialog puts an objection itself, so Apply answers it. Any other leaves it until then.
  const showsObjection = Boolean(one('[data-show="objection"]', dialog));

  /** @returns {Promise<boolean>} whether there is a preview */
  async function update() {
    const asked = (latest = newId());
    const trial = { ...command, id: asked, preview: true };
    const first = await post({ ...trial, force: !showsObjection });
    const reason = first.json && first.json.confirmable ? first.json.reason : "";
    const answer = reason ? await post({ ...trial, force: true }) : first;
    if (key && (asked !== latest || isUnanswered(answer.status))) return true;
    if (answer.status !== 200 || !answer.json) {
      closeDialog(dialog);
      onErrors(errorsIn(answer));
      return false;
    }
    draw(answer.json);
    objection = reason;
    show({ objection });
    reveal({ objection });
    if (key && key !== answer.json.preview_key) reveal({ "moved-on": !isOwnDoing });
    [key, isOwnDoing] = [answer.json.preview_key, false];
    return true;
  }

  // A checkbox in the dialog is offered where the command has its field.
  for (const box of /** @type {HTMLInputElement[]} */ (all("[type=checkbox]", dialog))) {
    reveal({ [box.name]: box.name in command });
    box.checked = Boolean(command[box.name]);
    box.onchange = () => {
      [command[box.name], isOwnDoing] = [box.checked, true];
      update();
    };
  }
  if (!(await update())) return null;
  follow = update;
  const agreed = await agreedTo(id);
  follow = null;
  latest = "";
  return agreed
    ? { ...command, preview_key: key, force: Boolean(command.force || objection) }
    : null;
}

/**
 * Send a command once the admin has agreed to its outcome. If that has changed, they see it again.
 * @param {Command} command
 * @param {string} id the dialog that shows it
 * @param {import("./commands.js").Sending} sending
 * @param {(snapshot: Snapshot) => void} [draw]
 * @returns {Promise<boolean>} whether it was done, or waits to be
 */
export async function sendPreviewed(command, id, sending, draw = DRAWINGS[id]) {
  const { label, onErrors = showErrors } = sending;
  let hasMovedOn = false;
  /** @type {(errors: Errors, code?: string) => void} */
  const onRefusal = (errors, code) => {
    hasMovedOn = code === "not_as_previewed";
    if (!hasMovedOn) onErrors(errors);
  };
  do {
    reveal({ "moved-on": hasMovedOn });
    hasMovedOn = false;
    const shown = await previewed(command, id, onErrors, draw);
    if (shown && (await send(shown, { label, onErrors: onRefusal }))) return true;
  } while (hasMovedOn);
  return false;
}

export function setUpPreview() {
  // Time alone changes a plan, so it is looked at again each minute.
  watch(
    ({ game, row, now }) => `${game.version} ${row} ${timeOfDay(now)}`,
    () => follow && follow(),
  );
}
