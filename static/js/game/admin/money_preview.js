// The pool and the prizes as they are, beside what a change of terms would make them.

import { all, element, one, setChildren } from "../../dom.js";
import { fill, gettext } from "../../words.js";
import { money } from "../format.js";
import { prizeText } from "../prizes.js";
import { current } from "../store.js";

/**
 * @param {HTMLElement} within
 * @param {Snapshot} game
 */
export function showPrizeWarnings(within, game) {
  for (const note of all("[data-warning]", within)) {
    note.hidden = !game.prize_warnings.some((code) => code === note.dataset.warning);
  }
}

/** @type {(name: string, game: Snapshot) => string} */
function priceOf(name, { terms, currency }) {
  const charge = terms.charges.find((each) => each.name === name);
  return charge ? fill(gettext("%(price)s each"), { price: money(charge.price, currency) }) : "–";
}

/** @param {Snapshot} after */
export function drawMoneyPreview(after) {
  const both = [current().game, after];
  /** @type {(label: string, figure: (game: Snapshot) => string) => HTMLElement} */
  const line = (label, figure) =>
    element(
      "tr",
      "",
      element("td", "", label),
      ...both.map((game, index) => element("td", index ? "prize" : "prize quiet", figure(game))),
    );

  const lines = [
    line(gettext("Prize pool"), ({ counters, currency }) => money(counters.prize_pool, currency)),
  ];
  if (both.some(({ counters }) => Number(counters.cut))) {
    lines.push(
      line(
        (!after.terms.extras_cut_label && after.terms.cut_label) || gettext("Cut"),
        ({ counters, currency }) => money(counters.cut, currency),
      ),
    );
  }
  const names = both.map(({ terms }) => terms.charges.map(({ name }) => name));
  for (const name of new Set([...names[0], ...names[1]]))
    lines.push(line(name, (game) => priceOf(name, game)));
  const places = Math.max(...both.map((game) => game.prize_items.length));
  for (let index = 0; index < places; index++) {
    const place = fill(gettext("Place %(place)s"), { place: index + 1 });
    lines.push(line(place, (game) => prizeText(game, game.prizes[index], game.prize_items[index])));
  }
  setChildren(one("#money-preview tbody"), lines);
  showPrizeWarnings(one("#money-preview"), after);
}
