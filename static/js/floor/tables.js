// The tables and the latest changes of seat, as every screen shows them.

import { element } from "../dom.js";
import { gettext } from "../words.js";
import { bySeat, nameOf, playersOf, tableTitle } from "./players.js";

export const NEWS_MS = 2 * 60 * 1000;

/**
 * The players at each table in use, in the order of their seats.
 * @param {Snapshot} game
 */
export function tablesOf(game) {
  /** @type {Map<number, Player[]>} */
  const tables = new Map();
  for (const player of bySeat(playersOf(game))) {
    if (player.table) tables.set(player.table, [...(tables.get(player.table) || []), player]);
  }
  return tables;
}

/**
 * Those who have lately changed seat, and still sit there.
 * @param {Moment} moment
 */
export function latelyMoved({ game, now }) {
  const moves =
    game.seating && !game.finished_at
      ? game.seating.moves.filter(({ at }) => now - at < NEWS_MS)
      : [];
  return playersOf(game).filter(({ id, table, seat }) =>
    moves.some((move) => move.player === id && move.table === table && move.seat === seat),
  );
}

/**
 * Whether the buttons are still where they were drawn. Nothing follows them once play is under way.
 * @param {Moment} moment
 */
export function isFreshDraw({ game, now }, forMs = NEWS_MS) {
  if (!game.seating || game.finished_at) return false;
  return game.status === "ready" || now - Number(game.seating.drawn_at) < forMs;
}

/**
 * A player's name, with the dealer's button if it starts in front of them.
 * @param {Player} player
 * @param {Seating["buttons"]} buttons
 */
export function nameplate(player, buttons) {
  const plate = element("span", "nameplate", element("bdi", "", nameOf(player)));
  if (buttons.some(({ table, seat }) => table === player.table && seat === player.seat)) {
    plate.append(element("b", "dealer", gettext("Button")));
  }
  return plate;
}

/**
 * A card for each table.
 * @param {Moment} moment
 * @param {number} [own] the id of a player to mark
 */
export function tableCards(moment, own) {
  const { seating } = moment.game;
  const buttons = seating && isFreshDraw(moment) ? seating.buttons : [];
  const line = (/** @type {Player} */ player) => {
    const seat = element("span", "seats__number", String(player.seat));
    const item = element("li", "", seat, nameplate(player, buttons));
    if (player.id === own) item.setAttribute("aria-current", "true");
    return item;
  };
  return Array.from(tablesOf(moment.game), ([table, players]) => {
    const heading = element("h2", "", tableTitle(table));
    return element("section", "seats", heading, element("ul", "", ...players.map(line)));
  });
}
