// Shows the `case` field as rows. The field stays the truth, and the server is what reads it.

import { byId } from "../dom.js";

/** @typedef {{value: string, proposed: string, count: string, colour: string, fill: string}} Chips */
/** @typedef {{text: string, rows: Chips[] | null}} Reading */

const NO_CHIPS = { value: "", proposed: "", count: "", colour: "", fill: "none" };

const field = /** @type {HTMLInputElement} */ (byId("id_case"));
const template = /** @type {HTMLTemplateElement} */ (byId("case-row"));
const [editor, list, add] = ["case-editor", "case-rows", "case-add"].map(byId);

/** @type {string | null} the text that the rows stand for */
let shown = null;
/** @type {Element | null} the row that is being filled in */
let unfinished = null;

/** @param {Element} row */
function partsOf(row) {
  const [value, count] = row.querySelectorAll("input");
  const colour = /** @type {HTMLSelectElement} */ (row.querySelector("select"));
  return { value, count, colour, swatch: /** @type {Element} */ (row.querySelector("circle")) };
}

/** A row that does not say how many is an error, but only once the host has left it. */
function filledRows() {
  const isFilled = (/** @type {Element} */ row) => {
    const { value, count, colour } = partsOf(row);
    return count.value.trim() || (row !== unfinished && (value.value.trim() || colour.value));
  };
  return [...list.children].filter(isFilled).map(partsOf);
}

/** @param {Event} event */
function leaveRow(event) {
  const row = unfinished;
  if (!row || row.contains(/** @type {Node} */ (event.target))) return;
  unfinished = null;
  if (row.isConnected && !partsOf(row).count.value.trim()) {
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** @param {Chips} chips */
function addRow(chips) {
  list.append(template.content.cloneNode(true));
  const parts = partsOf(list.children[list.children.length - 1]);
  if (![...parts.colour.options].some((option) => option.value === chips.colour)) {
    parts.colour.add(new Option(chips.colour, chips.colour));
  }
  parts.value.value = chips.value;
  parts.count.value = chips.count;
  parts.colour.value = chips.colour;
  add.hidden = list.children.length >= Number(editor.dataset.mostRows);
  return parts;
}

/** @param {Event} event */
function writeField(event) {
  unfinished = /** @type {Element} */ (event.target).closest("li");
  const written = filledRows().map(
    ({ value, count, colour }) =>
      `${value.value.trim() || "?"}x${count.value}${colour.value && ":"}${colour.value}`,
  );
  shown = field.value = written.join(";");
}

/**
 * The field stays within reach of the link to its error, and hands the focus on to the rows.
 * @param {boolean} asRows
 */
function showAsRows(asRows) {
  editor.hidden = !asRows;
  byId("case-text").classList.toggle("visually-hidden", asRows);
  byId("case-text").setAttribute("aria-hidden", String(asRows));
  field.tabIndex = asRows ? -1 : 0;
}

/** Text that cannot be cut into rows stays in its field, to be corrected there. */
function showReading() {
  /** @type {Reading} */
  const { text, rows } = JSON.parse(byId("case-changes").dataset.reading || "");
  if (text !== field.value.trim() || document.activeElement === field) return;
  if (field.value !== shown) {
    showAsRows(Boolean(rows));
    list.textContent = "";
    (rows && rows.length ? rows : [NO_CHIPS]).forEach(addRow);
    shown = field.value;
  }
  filledRows().forEach(({ value, swatch }, index) => {
    const chips = (rows && rows[index]) || NO_CHIPS;
    swatch.setAttribute("fill", chips.fill);
    value.placeholder = chips.proposed;
  });
}

/** @param {MouseEvent} event */
function removeRow(event) {
  const button = /** @type {Element} */ (event.target).closest("button");
  if (!button || !button.parentElement) return;
  button.parentElement.remove();
  add.hidden = false;
  add.focus();
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

list.addEventListener("input", writeField);
list.addEventListener("click", removeRow);
// Before the page acts on a press, which need not move the focus.
["focusin", "click"].forEach((kind) => addEventListener(kind, leaveRow, { capture: true }));
field.addEventListener(
  "focus",
  () => editor.hidden || (list.querySelector("input") || add).focus(),
);
add.addEventListener("click", () => addRow(NO_CHIPS).value.focus());
document.addEventListener("plan-updated", showReading);
showReading();
