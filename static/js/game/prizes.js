// The prizes, and the results once the game is over.

import { all, element, one, reveal, setChildren, show } from "../dom.js";
import { fill, gettext, ngettext } from "../words.js";
import { dated, money, number } from "./format.js";
import { subscribe } from "./store.js";

/** @typedef {{players: number[], amounts: string[], left_to_play_for: string}} Deal */

/**
 * Money, a thing, or both. A free game has places with neither.
 * @param {Snapshot} game
 * @param {string | undefined} amount
 * @param {string} [thing]
 */
export const prizeText = (game, amount, thing) =>
  [Number(amount) ? money(String(amount), game.currency) : "", thing].filter(Boolean).join(" + ") ||
  "–";

/**
 * Who gets what by a deal. Where no player has a name or a seat, they count off as in the calculator.
 * @param {Snapshot} game
 * @param {Deal} deal
 */
export function dealLines({ players, currency }, deal) {
  const lines = deal.amounts.map((amount, index) => {
    const { name, id } = (players || []).find((one) => one.id === deal.players[index]) || {
      name: "",
      id: index + 1,
    };
    return [name || fill(gettext("Player %(number)s"), { number: id }), money(amount, currency)];
  });
  const left = deal.left_to_play_for;
  return Number(left) ? [...lines, [gettext("Left to play for"), money(left, currency)]] : lines;
}

/**
 * Each place and its prize. A deal takes over the money of its places, but never their things.
 * @param {Snapshot} game
 */
function prizeLines(game) {
  const { deal, prizes, prize_items: things } = game;
  const dealt = deal ? deal.amounts.length : 0;
  const lines = deal ? dealLines(game, deal) : [];
  for (let index = 0; index < things.length; index++) {
    if (index < dealt && !things[index]) continue;
    lines.push([
      number(index + 1),
      prizeText(game, index < dealt ? "" : prizes[index], things[index]),
    ]);
  }
  return lines;
}

/** @param {string[]} line */
const prizeRow = ([who, prize]) =>
  element(
    "tr",
    "",
    element("td", "prize__who", element("bdi", "", who)),
    element("td", "prize", element("bdi", "", prize)),
  );

/**
 * @param {Result} result
 * @param {Snapshot} game
 */
export function resultLine(result, game) {
  const { place, name, bounties } = result;
  const winners = (game.results || []).filter((other) => other.place === 1).length;
  const first = winners > 1 ? gettext("Joint winner") : gettext("Winner");
  const byPlace = place === 1 ? first : fill(gettext("Place %(place)s"), { place });
  const unnamed = result.number
    ? fill(gettext("Player %(number)s"), { number: result.number })
    : byPlace;
  const won = fill(gettext("and %(amount)s in bounties"), { amount: prizeText(game, bounties) });
  const tied = fill(gettext("Tied for %(things)s"), { things: result.tied_for.join(", ") });
  const notes = [Number(bounties) ? won : "", result.tied_for.length ? tied : ""];
  return element(
    "tr",
    place === 1 ? "results__winner" : "",
    element("td", "list__number", number(place)),
    element("td", "", element("bdi", "", name || unnamed)),
    element(
      "td",
      "prize",
      prizeText(game, result.prize, result.item),
      ...notes.map((note) => element("small", "", note)),
    ),
  );
}

/** @param {Snapshot} game */
function dealNote({ deal, currency }) {
  if (!deal) return "";
  if (!Number(deal.left_to_play_for)) return gettext("The players agreed a deal.");
  const amount = money(deal.left_to_play_for, currency);
  return fill(gettext("The players agreed a deal, with %(amount)s left to play for."), { amount });
}

/** @param {Moment} moment */
function draw({ game, now }) {
  const lines = prizeLines(game);
  for (const body of all("[data-prizes]")) {
    const most = Number(game.deal ? body.dataset.mostDealt : body.dataset.most) || lines.length;
    setChildren(body, lines.slice(0, most).map(prizeRow));
    if (body.dataset.most) reveal({ "more-prizes": lines.length > most });
  }
  setChildren(
    one("#results tbody"),
    (game.results || []).map((result) => resultLine(result, game)),
  );
  const places = game.prize_items.length;
  show({
    deal: dealNote(game),
    places: fill(ngettext("%(places)s place paid", "%(places)s places paid", places), { places }),
    "finished-at": game.finished_at ? dated(game.finished_at, now) : "",
  });
}

export function setUpPrizes() {
  subscribe(draw);
}
