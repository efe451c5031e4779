// What the screens write and say about a row.

import { fill, gettext, ngettext } from "../words.js";
import { isBubble, isFieldSet, levelFrom, rowsTonight } from "./countdown.js";
import { blinds, money, number } from "./format.js";

/** The order to take these chips off, which are always the smallest. @param {number[]} values */
function colourUpOf(values) {
  if (!values.length) return "";
  const text =
    values.length === 1
      ? gettext("Colour up the %(value)s chips")
      : gettext("Colour up all chips up to %(value)s");
  return fill(text, { value: number(Math.max(...values)) });
}

/**
 * What happens at a row besides its blinds.
 * @param {Snapshot} game
 * @param {number} row
 */
export function eventsAt(game, row) {
  const { rebuys, addon } = game.windows;
  // NaN matches no comparison.
  const lastOpen = rebuys ? rebuys[1] : NaN;
  const here = game.rows[row];
  const isLastLevel =
    Boolean(here) && here.kind === "level" && here.number === game.last_rebuy_level;
  const isLastBreak = row === lastOpen && !isLastLevel;
  const values = game.colour_ups.filter((up) => up.row === row).map((up) => up.value);
  return {
    rebuysOpen: row < lastOpen && !isLastLevel,
    lastRebuys: isLastLevel,
    rebuysInBreak: isLastBreak,
    rebuysClose: row === lastOpen + 1,
    addon: addon !== null && row === addon[0],
    colourUp: colourUpOf(values),
  };
}

/** @param {(string | false | undefined)[]} texts */
export const present = (texts) => /** @type {string[]} */ (texts.filter(Boolean));

/** @param {Level} level */
export function anteOf({ ante, ante_kind }) {
  if (!ante) return "";
  const text =
    ante_kind === "big_blind" ? gettext("Big blind ante %(ante)s") : gettext("Ante %(ante)s");
  return fill(text, { ante: number(ante) });
}

/** @param {Moment} moment */
export function whatIsNext(moment) {
  const { game, row } = moment;
  if (row === game.rows.length - 1) return gettext("The blinds stay at this level");
  const level = levelFrom(rowsTonight(moment), row + 1);
  if (!level) return gettext("No more levels before the stop");
  const values = { blinds: blinds(level), ante: number(level.ante) };
  const breakFirst = game.rows[row + 1].kind === "break";
  const texts = breakFirst
    ? [
        gettext("Next a break, then %(blinds)s"),
        gettext("Next a break, then %(blinds)s · ante %(ante)s"),
      ]
    : [gettext("Next %(blinds)s"), gettext("Next %(blinds)s · ante %(ante)s")];
  return fill(texts[level.ante ? 1 : 0], values);
}

/** What the room should know or do during this row. @param {Moment} moment */
export function prompts(moment) {
  const { game, row } = moment;
  const last = rowsTonight(moment).length - 1;
  const { rebuys } = game.windows;
  const events = eventsAt(game, row);
  const coming = eventsAt(game, row + 1);
  const level = Number(game.last_rebuy_level);
  return present([
    events.rebuysOpen &&
      Boolean(rebuys && rebuys[1] <= last) &&
      fill(gettext("Rebuys close after level %(level)s"), { level }),
    events.lastRebuys && gettext("Last level for rebuys"),
    events.rebuysInBreak && gettext("Rebuys close after this break"),
    events.addon && gettext("Add-on now"),
    row < last && coming.addon && gettext("Add-on after this level"),
    events.colourUp,
    events.colourUp && gettext("Race off odd chips, or round them up"),
    row < last && coming.colourUp && gettext("Colour-up next"),
  ]);
}

/** What each purchase costs, and the bounty. @param {Snapshot} game */
export function pricesOf({ terms, currency, last_rebuy_level, addon_level }) {
  /** @type {(text: string, amount: string) => string} */
  const priced = (text, amount) =>
    Number(amount) ? fill(text, { amount: money(amount, currency) }) : "";
  const bounty =
    terms.bounty_kind === "progressive"
      ? gettext("Progressive bounty %(amount)s")
      : gettext("Bounty %(amount)s");
  return present([
    priced(gettext("Buy-in %(amount)s"), terms.buy_in),
    priced(bounty, terms.bounty),
    last_rebuy_level !== null && priced(gettext("Rebuy %(amount)s"), terms.rebuy_price),
    addon_level !== null && priced(gettext("Add-on %(amount)s"), terms.addon_price),
    ...terms.charges.map(({ name, price }) => `${name} ${money(price, currency)}`),
  ]).join(" · ");
}

/** @param {Level} level */
function spokenLevel(level) {
  const values = {
    level: level.number,
    small: number(level.small),
    big: number(level.big),
    ante: number(level.ante),
  };
  const ante =
    level.ante_kind === "big_blind"
      ? gettext("The big blind ante is %(ante)s.")
      : gettext("The ante is %(ante)s.");
  const sentences = [gettext("Level %(level)s. The blinds are %(small)s and %(big)s.")];
  return sentences
    .concat(level.ante ? [ante] : [])
    .map((text) => fill(text, values))
    .join(" ");
}

/** @param {number} minutes */
function spokenBreak(minutes) {
  const text = ngettext(
    "Time for a break of %(minutes)s minute.",
    "Time for a break of %(minutes)s minutes.",
    minutes,
  );
  return fill(text, { minutes });
}

/** The words for the start of a row. @param {Moment} moment */
export function announcement({ game, row }) {
  const [before, here] = [game.rows[row - 1], game.rows[row]];
  const events = eventsAt(game, row);
  const isOvertime = (/** @type {Row} */ which) =>
    which && which.kind === "level" && which.overtime;
  return present([
    before && before.kind === "break" && here.kind === "level" && gettext("The break is over."),
    isOvertime(here) && !isOvertime(before) && gettext("We are into overtime."),
    here.kind === "level" ? spokenLevel(here) : spokenBreak(here.minutes),
    events.lastRebuys && gettext("This is the last level for rebuys."),
    events.rebuysClose && gettext("Rebuys are closed."),
    events.addon && gettext("The add-on is available now."),
    events.colourUp && `${events.colourUp}.`,
  ]).join(" ");
}

/** The words for 30 seconds before a row ends. @param {Moment} moment */
export function warning({ game, row }) {
  const [here, next] = [game.rows[row], game.rows[row + 1]];
  if (next.kind === "break") return gettext("The break starts in 30 seconds.");
  if (here.kind === "break") return gettext("The break ends in 30 seconds.");
  if (next.big > here.big || next.small > here.small)
    return gettext("The blinds go up in 30 seconds.");
  return gettext("The next level starts in 30 seconds.");
}

/**
 * The words for each milestone of the night at which the game stands.
 * @param {Moment} moment
 * @returns {Record<string, string | false>}
 */
export function milestonesAt(moment) {
  const { counters, seating, players, to_money, hand, deal } = moment.game;
  const { players_left: left, people } = counters;
  const hasThinned = isFieldSet(moment) && left > 1 && left < people;
  const tables = new Set((players || []).map(({ table }) => table).filter(Boolean));
  const hadSeveralTables = Boolean(seating && people > seating.table_size);
  return {
    bubble: isBubble(moment) && gettext("We are on the bubble."),
    // Until the hand is over, somebody at another table may still go out and share a prize.
    money: hasThinned && to_money === 0 && !hand && !deal && gettext("We are in the money."),
    final:
      hasThinned && hadSeveralTables && tables.size === 1 && gettext("This is the final table."),
  };
}
