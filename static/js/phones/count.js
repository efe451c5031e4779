// The dialog in which one stack is counted: as a total, or as so many chips of each colour.

import { all, element, input, one, reveal, setChildren, show } from "../dom.js";
import { ask } from "../game/admin/questions.js";
import { closeDialog, openDialog } from "../game/dialogs.js";
import { errorsIn, showFormErrors } from "../game/errors.js";
import { number } from "../game/format.js";
import { current } from "../game/store.js";
import { gettext } from "../words.js";
import { isDone } from "./api.js";
import { onSubmit } from "./taps.js";
import { inBigBlinds } from "./wording.js";

/** @typedef {(count: {preview?: boolean, force?: boolean}) => Promise<import("./api.js").Answer>} Save */

const dialog = one("#stack");
const total = input("#stack-chips");
/** @type {Save} */
let save;
/** @type {(isSaved: boolean) => void} */
let settle = () => {};

const colourFields = () => /** @type {HTMLInputElement[]} */ (all("#stack-colours input"));

/** @param {Chip} chip */
function colourField({ value, colour }) {
  const field = /** @type {HTMLInputElement} */ (element("input", ""));
  Object.assign(field, { inputMode: "numeric", autocomplete: "off" });
  field.dataset.value = String(value);
  const dot = element("span", "colours__chip");
  dot.style.backgroundColor = colour;
  return element("label", "", field, dot, element("span", "", number(value)));
}

/** @param {Moment} moment */
const chipsOnTheTables = ({ game, row }) =>
  game.chips.filter(
    ({ value }) => !game.colour_ups.some((up) => up.value === value && up.row < row),
  );

/** Only for plain digits. The server reads the rest, such as "31.5k". */
function showDepth() {
  show({
    "stack-depth": /^\d+$/.test(total.value) ? inBigBlinds(Number(total.value), current()) : "",
  });
}

function addUpColours() {
  const sum = colourFields().reduce(
    (chips, { value, dataset }) => chips + Number(value) * Number(dataset.value),
    0,
  );
  total.value = sum ? String(sum) : "";
  showDepth();
}

function takeTotal() {
  for (const field of colourFields()) field.value = "";
  showDepth();
}

/** @param {HTMLFormElement} form */
async function submit(form) {
  /** @type {Record<string, string>} */
  const colours = {};
  for (const { value, dataset } of colourFields())
    if (value.trim()) colours[String(dataset.value)] = value;
  const count = Object.keys(colours).length ? { colours } : { chips: total.value };
  const tried = await save({ ...count, preview: true });
  if (!isDone(tried)) return showFormErrors(form, errorsIn(tried));
  const { doubt } = tried.json;
  if (doubt && !(await ask({ text: doubt, agreement: gettext("Save it anyway") }))) return;
  const answer = await save({ ...count, force: Boolean(doubt) });
  if (!isDone(answer)) return showFormErrors(form, errorsIn(answer));
  settle(true);
  closeDialog(dialog);
}

/**
 * @param {string} title
 * @param {Save} saving
 * @returns {Promise<boolean>} whether a count was saved
 */
export function askForCount(title, saving) {
  const chips = chipsOnTheTables(current());
  save = saving;
  total.value = "";
  setChildren(one("#stack-colours"), chips.map(colourField));
  reveal({ "has-colours": chips.length });
  show({ "stack-title": title, "stack-depth": "" });
  showFormErrors(/** @type {HTMLFormElement} */ (total.form), {});
  openDialog("stack");
  // Whoever counted by colour last time does so again.
  (all("details[open] input", dialog)[0] || total).focus();
  return new Promise((resolve) => (settle = resolve));
}

export function setUpCount() {
  dialog.addEventListener("close", () => dialog.hasAttribute("open") || settle(false));
  total.addEventListener("input", takeTotal);
  one("#stack-colours").addEventListener("input", addUpColours);
  onSubmit("#stack form", submit);
}
