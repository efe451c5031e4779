// Fills the Settings dialog with the game as it stands, each time that it opens.

import { setUpCharges } from "../../charges.js";
import { showWhatApplies } from "../../conditions.js";
import { all, element, input, one, reveal, setChildren } from "../../dom.js";
import { finishAt, levelFrom, stopIn } from "../countdown.js";
import { fieldsOf } from "../errors.js";
import { blinds, timeOfDay, typedMoney, typedNumber } from "../format.js";
import { current, subscribe } from "../store.js";
import { fillForm } from "./forms.js";
import { showPrizeWarnings } from "./money_preview.js";

/** @param {Row} row */
function levelOption(row) {
  const level = /** @type {Level} */ (row);
  const option = element("option", "", `${level.number} · ${blinds(level)}`);
  option.setAttribute("value", String(level.number));
  return option;
}

/** @param {Terms["charges"]} charges */
const typedCharges = (charges) =>
  JSON.stringify(charges.map((charge) => ({ ...charge, price: typedMoney(charge.price) })));

/**
 * A term as someone would type it into its field.
 * @param {HTMLInputElement} field
 * @param {Terms[keyof Terms]} value
 */
function typed(field, value) {
  if (value === null) return "";
  if (field.name === "charges") return typedCharges(/** @type {Terms["charges"]} */ (value));
  if (field.name === "prize_table")
    return /** @type {Terms["prize_table"]} */ (value)
      .map(({ from, shares }) => `${from}+: ${shares.map(typedNumber).join(" ")}`)
      .join("\n");
  // Tables that are only counted are called by their numbers.
  if (field.name === "tables" && Array.isArray(value) && value.length)
    if (value.every((name, index) => name === String(index + 1))) return String(value.length);
  if (Array.isArray(value))
    return field.type === "textarea"
      ? value.join("\n")
      : value.map(String).map(typedNumber).join("; ");
  if ("thousands" in field.dataset) return typedMoney(String(value));
  return field.getAttribute("inputmode") === "decimal" ? typedNumber(String(value)) : value;
}

/**
 * @param {HTMLFormElement} form
 * @param {Terms} terms
 */
function termsIn(form, terms) {
  /** @type {Record<string, string | number | boolean>} */
  const values = {};
  for (const field of fieldsOf(form).filter(({ name }) => name in terms))
    values[field.name] = typed(field, terms[/** @type {keyof Terms} */ (field.name)]);
  return values;
}

function fillIn() {
  const moment = current();
  const { game, row } = moment;
  const { terms } = game;
  const values = {
    // Tonight's stop may well be at the same time of day as the one that has passed.
    end:
      game.stop && stopIn(game, moment.now) === Infinity ? "" : timeOfDay(finishAt(moment).planned),
    refit: false,
    phones: game.phones,
    entries: game.counters.entries,
    bonuses: game.counters.bonuses,
    rounding: terms.auto_rounding ? "auto" : Number(terms.rounding),
    ...game.ending,
  };
  for (const form of /** @type {HTMLFormElement[]} */ (all("#settings form[data-command]")))
    fillForm(form, { ...termsIn(form, terms), ...values });
  setChildren(one("#set-level"), game.rows.filter(({ kind }) => kind === "level").map(levelOption));
  input("#set-level").value = String(levelFrom(game.rows, row).number);
  input("#set-tz").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A list or shares would otherwise overrule the places paid, unseen.
  if (terms.shares.length || terms.prize_table.length || terms.prize_list.length)
    /** @type {HTMLDetailsElement} */ (one("#own-prizes")).open = true;
  reveal({ "own-rows": game.own_rows });
  const hasRebuys = game.last_rebuy_level !== null || game.counters.rebuys;
  showWhatApplies(one("#settings"), { ...terms, rebuys: hasRebuys ? "some" : "none" });
}

export function setUpSettings() {
  one("#settings").addEventListener("opening", fillIn);
  setUpCharges(one("#settings .charges"), (names) => {
    // The last line break keeps a single new charge from counting as left out.
    input("#set-former-names").value = `${names.join("\n")}\n`;
  });
  subscribe(({ game }) => showPrizeWarnings(one("#screen"), game));
}
