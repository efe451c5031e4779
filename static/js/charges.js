// The editor of charges. Other scripts see only its hidden field, which holds the rows as JSON.

import { all, one } from "./dom.js";

/** @typedef {Record<string, string | number | boolean>} Charge */

/** @param {Element} row */
const inputsOf = (row) => /** @type {HTMLInputElement[]} */ (all("input, select", row));

/** @param {Element} input */
const labelOf = (input) =>
  String(/** @type {Element} */ (input.closest("label")).textContent).trim();

/** @param {string} text @returns {Charge[]} */
function chargesIn(text) {
  try {
    return JSON.parse(text).map(Object);
  } catch (_error) {
    return []; // The server says what is wrong with it.
  }
}

/** @param {Element} row */
function chargeIn(row) {
  /** @type {Charge} */
  const charge = {};
  for (const { dataset, type, checked, value } of inputsOf(row)) {
    const typed = type === "checkbox" ? checked : value.trim();
    if (typed) charge[String(dataset.key)] = typed;
  }
  return charge;
}

/** @param {Element} editor @param {Charge} charge */
function rowFor(editor, charge) {
  const { content } = /** @type {HTMLTemplateElement} */ (one("template", editor));
  const row = /** @type {HTMLElement} */ (content.children[0].cloneNode(true));
  for (const input of inputsOf(row)) {
    const key = input.name.replace(/.*-/, "");
    input.dataset.key = key;
    input.removeAttribute("name");
    if (input.type === "checkbox") input.checked = Boolean(charge[key]);
    else if (charge[key]) input.value = String(charge[key]);
  }
  one(".charge__remove", row).hidden = false;
  return row;
}

/**
 * @param {HTMLElement} editor
 * @param {(names: string[]) => void} [onChange] hears what each charge was called when it was drawn
 */
export function setUpCharges(editor, onChange = () => {}) {
  const field = /** @type {HTMLInputElement} */ (one("input[type=hidden]", editor));
  const [list, usual] = [one(".charges__rows", editor), one(".charges__usual", editor)];
  const note = () => /** @type {HTMLElement} */ (document.getElementById(`${field.id}_error`));
  const isFilled = (/** @type {Element} */ row) =>
    ["name", "price"].some((key) => chargeIn(row)[key]);
  const filled = () => all(".charge", list).filter(isFilled);
  // A message about one charge begins with its number and the label of the input.
  const wrongRow = () => filled()[Number(/\d+|$/.exec(String(note().textContent))) - 1];
  const isNamed = (/** @type {Element} */ input) =>
    String(note().textContent).split(":")[0].includes(labelOf(input));
  const wrongInput = () => wrongRow() && inputsOf(wrongRow()).find(isNamed);
  /** @type {string | null} */
  let drawn = null;

  /** @param {Element | undefined} wrong */
  function markWrong(wrong) {
    for (const input of inputsOf(list)) {
      input.removeAttribute("aria-invalid");
      input.removeAttribute("aria-describedby");
    }
    if (!wrong) return;
    wrong.setAttribute("aria-invalid", "true");
    wrong.setAttribute("aria-describedby", note().id);
    const fold = wrong.closest(".charge details");
    if (fold) fold.setAttribute("open", "");
  }

  function tidy() {
    const [rows, wrong] = [all(".charge", list), wrongRow()];
    rows.forEach((row, index) => (one("legend span", row).textContent = String(index + 1)));
    usual.hidden = rows.length >= Number(editor.dataset.most);
    if (wrong) wrong.after(note());
    else list.after(note());
    markWrong(wrongInput());
    onChange(filled().map((row) => row.dataset.former || ""));
  }

  function draw() {
    if (field.value !== drawn) {
      drawn = field.value;
      all(".charge", list).forEach((row) => row.remove());
      for (const charge of chargesIn(drawn))
        list.appendChild(rowFor(editor, charge)).dataset.former = String(charge.name);
    }
    tidy();
  }

  /** @param {Event} [event] */
  function store(event) {
    if (event && event.target === field) return;
    const charges = filled().map(chargeIn);
    field.value = drawn = charges.length ? JSON.stringify(charges) : "";
    tidy();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** @param {HTMLElement} pressed */
  function press(pressed) {
    if (pressed.dataset.adds) {
      const [charge] = chargesIn(pressed.dataset.adds);
      const [name, price] = inputsOf(list.appendChild(rowFor(editor, charge)));
      (charge.name ? price : name).select();
      (charge.name ? price : name).focus();
    } else /** @type {Element} */ (pressed.closest(".charge")).remove();
    store();
    if (!pressed.isConnected) one("button", usual).focus();
  }

  editor.addEventListener("input", store);
  editor.addEventListener("click", (event) => {
    const pressed = /** @type {Element} */ (event.target).closest("button");
    if (pressed) press(pressed);
  });
  // A reset empties the rows' fields, and the form is then filled afresh.
  /** @type {HTMLFormElement} */ (field.form).addEventListener("reset", () => (drawn = null));
  // Forms set their fields' values and mark their errors without a word, and focus the first one.
  new MutationObserver(draw).observe(field, { attributeFilter: ["value", "aria-invalid"] });
  field.focus = () => (wrongInput() || inputsOf(wrongRow() || editor)[0]).focus();
  draw();
}
