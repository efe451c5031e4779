// Fills the Settings dialog with the game as it stands, each time that it opens.

import { all, element, input, one, reveal, setChildren } from "../../dom.js";
import { finishAt, levelFrom, stopIn } from "../countdown.js";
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

/** @param {Snapshot} game */
const moneyValues = ({ terms }) => ({
  rebuy_price: typedMoney(terms.rebuy_price),
  addon_price: typedMoney(terms.addon_price),
  places: terms.places,
  rounding: terms.auto_rounding ? "auto" : Number(terms.rounding),
  shares: terms.shares.map(typedNumber).join("; "),
  prize_list: terms.prize_list.join("\n"),
  buy_in: typedMoney(terms.buy_in),
  kept_back: typedMoney(terms.kept_back),
  cut_per_entry: typedMoney(terms.cut_per_entry),
  cut_percent: typedNumber(terms.cut_percent),
  extras_cut_percent:
    terms.extras_cut_percent === null ? "" : typedNumber(terms.extras_cut_percent),
  cut_label: terms.cut_label,
  added_money: typedMoney(terms.added_money),
  guarantee: typedMoney(terms.guarantee),
  rebuy_chips: terms.rebuy_chips || "",
  rebuy_bounty: terms.rebuy_bounty,
  credit_knockouts: terms.credit_knockouts,
});

function fillIn() {
  const moment = current();
  const { game, row } = moment;
  const values = {
    // Tonight's stop may well be at the same time of day as the one that has passed.
    end:
      game.stop && stopIn(game, moment.now) === Infinity ? "" : timeOfDay(finishAt(moment).planned),
    level_minutes: game.terms.level_minutes,
    refit: false,
    phones: game.phones,
    entries: game.counters.entries,
    bonuses: game.counters.bonuses,
    ...moneyValues(game),
    ...game.ending,
  };
  for (const form of /** @type {HTMLFormElement[]} */ (all("#settings form[data-command]")))
    fillForm(form, values);
  setChildren(one("#set-level"), game.rows.filter(({ kind }) => kind === "level").map(levelOption));
  input("#set-level").value = String(levelFrom(game.rows, row).number);
  input("#set-tz").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  // A list or shares would otherwise overrule the places paid, unseen.
  if (values.shares || values.prize_list)
    /** @type {HTMLDetailsElement} */ (one("#own-prizes")).open = true;
  reveal({
    "own-rows": game.own_rows,
    "has-bounty": Number(game.terms.bounty),
    "no-bounty": !Number(game.terms.bounty),
  });
}

export function setUpSettings() {
  one("#settings").addEventListener("opening", fillIn);
  subscribe(({ game }) => showPrizeWarnings(one("#screen"), game));
}
