// Whose money and place a correction changes.

import { nameOf } from "../../floor/players.js";
import { element, one, reveal, setChildren, show } from "../../dom.js";
import { fill, gettext } from "../../words.js";
import { money, number } from "../format.js";
import { current } from "../store.js";

const MOST_SHOWN = 100;

/**
 * @param {string} label
 * @param {string[]} figures now, and after
 */
const line = (label, [before, after]) =>
  element(
    "tr",
    "",
    element("td", "", label),
    element("td", "prize quiet", before),
    element("td", "prize", after),
  );

/** @param {string} name */
function heading(name) {
  const cell = element("th", "", element("bdi", "", name));
  cell.setAttribute("colspan", "3");
  return element("tr", "effects__player", cell);
}

/** @param {Snapshot} after */
export function drawEffects(after) {
  const { game } = current();
  const effects = after.effects || [];
  /** @type {Record<Effect["figure"], string>} */
  const labels = {
    place: gettext("Place"),
    prize: gettext("Prize"),
    item: gettext("Prize"),
    bounties: gettext("Bounties won"),
    bounty: gettext("Own bounty"),
    knockouts: gettext("Knock-outs"),
    bonuses: gettext("Bonus"),
    cost: gettext("Bought"),
    paid: gettext("Paid"),
    settled: gettext("Settled up"),
    paid_out: gettext("Winnings paid"),
    side_pots: gettext("Side pots"),
    cashed_in: gettext("Cash table: chips bought"),
    cashed_out: gettext("Cash table: chips handed in"),
    by_transfer: gettext("Paid by transfer"),
    overpaid: gettext("Paid out too much"),
  };
  const lines = [];
  let latest = 0;
  for (const { player, name, figure, ...values } of effects.slice(0, MOST_SHOWN)) {
    const written = [values.before, values.after].map((value) => {
      if (typeof value === "number") return number(value);
      return value && figure !== "item" ? money(value, game.currency) : value || "–";
    });
    if (player !== latest) lines.push(heading(nameOf({ id: player, name })));
    lines.push(line(labels[figure], written));
    latest = player;
  }
  const pools = [game, after].map(({ counters }) => money(counters.prize_pool, game.currency));
  if (pools[0] !== pools[1]) lines.unshift(line(gettext("Prize pool"), pools));
  setChildren(one("#effects tbody"), lines);
  const count = effects.length - MOST_SHOWN;
  show({ "more-effects": fill(gettext("More changes: %(count)s"), { count: number(count) }) });
  reveal({
    "has-effects": lines.length,
    "no-effects": !lines.length,
    "more-effects": count > 0,
    reopens: game.finished_at && !after.finished_at,
  });
}
