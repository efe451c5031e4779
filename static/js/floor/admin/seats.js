// The Seats tab: the draw, moving a player, and where the latest movers should go.

import { element, input, one, reveal, setChildren } from "../../dom.js";
import { beforeCommand } from "../../game/admin/controls.js";
import { closeAllDialogs } from "../../game/dialogs.js";
import { current, watch } from "../../game/store.js";
import { fill, gettext } from "../../words.js";
import { pick, playerChoice } from "../picker.js";
import { byName, nameOf, playersOf, seatOf, tableName } from "../players.js";
import { isFreshDraw, latelyMoved, tableCards, tablesOf } from "../tables.js";
import { tableRules } from "./staff_details.js";
import { bringIntoView } from "./news.js";

/**
 * The free seats of a table, each with the player who would be dealt just before it.
 * @param {number} table
 * @param {Player[]} seated in the order of their seats
 * @param {number} size
 */
function freeSeats(table, seated, size) {
  const seats = Array.from({ length: size }, (_, index) => index + 1);
  return seats
    .filter((seat) => !seated.some((player) => player.seat === seat))
    .map((seat) => {
      const before =
        seated.filter((player) => Number(player.seat) < seat).pop() || seated[seated.length - 1];
      const note = fill(gettext("After %(name)s"), { name: nameOf(before) });
      return { value: { table, seat }, label: seatOf({ table, seat }), note };
    });
}

/** @param {number} table */
async function chooseMover(table) {
  const { game } = current();
  const choiceOf = (/** @type {Player} */ player) => {
    const choice = playerChoice(player);
    const wasLast = game.seating && game.seating.last_moved.includes(player.id);
    return wasLast ? { ...choice, note: `${choice.note} · ${gettext("Moved last")}` } : choice;
  };
  const answer = await pick({
    title: fill(gettext("Who leaves table %(table)s?"), { table: tableName(table) }),
    hint: gettext("By TDA rule, the player due to be big blind next."),
    choices: (tablesOf(game).get(table) || []).filter(({ fixed }) => !fixed).map(choiceOf),
  });
  return answer && answer.values[0];
}

/**
 * A proposal's button gives the two tables, and a player's dialog gives the player.
 * @param {Command} command
 */
async function completeMove({ type, from, table: to, player: given }) {
  closeAllDialogs();
  const id = given || (await chooseMover(Number(from)));
  const { game } = current();
  const player = playersOf(game).find((each) => each.id === id);
  if (!player || !game.seating) return null;
  const size = game.seating.table_size;
  const tables = Array.from(tablesOf(game)).filter(([table]) => !to || table === to);
  const free = tables.map(([table, seated]) => freeSeats(table, seated, size));
  const answer = await pick({
    title: fill(gettext("Where does %(name)s sit?"), { name: nameOf(player) }),
    hint: gettext(
      "By TDA rule, the worst free seat: the first to be big blind, and never the small blind.",
    ),
    choices: free.reduce((every, seats) => every.concat(seats), []),
  });
  return answer && { type, player: id, ...answer.values[0] };
}

/** @param {Moment} moment */
function drawTables(moment) {
  const { seating } = moment.game;
  reveal({ "is-drawn": seating, "not-drawn": !seating });
  // A large room takes long to draw, and each command would wait for it.
  if (!one("#seats").hidden) setChildren(one("#tables"), tableCards(moment));
}

/** @param {Moment} moment */
function drawMovers(moment) {
  const lines = byName(latelyMoved(moment)).map((player) =>
    element("li", "", element("bdi", "", nameOf(player)), element("span", "", seatOf(player))),
  );
  reveal({ "has-movers": lines.length });
  const list = one("#movers");
  const hasGrown = lines.length > list.childElementCount;
  setChildren(list, lines);
  if (hasGrown) bringIntoView(one('[data-when="has-movers"]'));
}

/** A final table often forms with one player more than a table seats. @param {boolean} hasOneMore */
function offerFinalSizes(hasOneMore) {
  const size = Number(input("#draw-size").value);
  const options = [size, size + 1].map((seats) => element("option", "", String(seats)));
  setChildren(one("#draw-final"), options);
  input("#draw-final").value = String(size + Number(hasOneMore));
}

function fillInDraw() {
  const rules = tableRules();
  if (!rules) return;
  input("#draw-size").value = String(rules.table_size);
  input("#draw-gap").value = String(rules.balance_gap);
  offerFinalSizes(rules.final_table_size > rules.table_size);
}

export function setUpSeats() {
  beforeCommand("move", completeMove);
  one("#draw").addEventListener("opening", fillInDraw);
  one("#draw-size").addEventListener("change", () =>
    offerFinalSizes(one("#draw-final :checked") !== one("#draw-final option")),
  );
  one("#seats").addEventListener("selected", () => drawTables(current()));
  watch((moment) => `${moment.game.version} ${isFreshDraw(moment)}`, drawTables);
  watch(
    (moment) =>
      latelyMoved(moment)
        .map((player) => nameOf(player) + seatOf(player))
        .join(),
    drawMovers,
  );
}
