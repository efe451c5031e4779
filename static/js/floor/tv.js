// The seating on the TV: in place of the clock before the start, and beside it after a change.

import { element, fitAll, one, reveal, setChildren, show } from "../dom.js";
import { announce } from "../game/announcer.js";
import { current, onTick, subscribe } from "../game/store.js";
import { arrange } from "../tv/parts.js";
import { fill, gettext } from "../words.js";
import {
  byName,
  nameOf,
  offeredASeat,
  playerWithId,
  playersOf,
  seatCall,
  seatOf,
  turnCall,
  turnOf,
} from "./players.js";
import { NEWS_MS, isFreshDraw, latelyMoved, nameplate, tableCards, tablesOf } from "./tables.js";

const PAGE_MS = 10 * 1000;
// Beyond this, a name is found sooner in the alphabet than table by table.
const MOST_TABLES = 4;
const LINES = { wide: 26, narrow: 10 };
const MOST_CALLS = 3;

/**
 * @typedef {object} Board
 * @property {"tables" | "wide" | "narrow"} shape
 * @property {string} title
 * @property {Player[]} players
 * @property {Seating["buttons"]} buttons
 */

/**
 * @param {Moment} moment
 * @returns {Board | null}
 */
function boardAt(moment) {
  const { game } = moment;
  const buttons = game.seating ? game.seating.buttons : [];
  const seated = playersOf(game).filter(({ table }) => table);
  // A draw during the game stays up until every page has been round twice.
  if (
    game.seating &&
    seated.length &&
    isFreshDraw(moment, Math.max(NEWS_MS, 2 * PAGE_MS * Math.ceil(seated.length / LINES.narrow)))
  ) {
    const isEarly = game.status === "ready";
    const before =
      buttons.length + Math.sign(game.waiting.length) > MOST_TABLES ? "wide" : "tables";
    const neededTables = game.counters.people > game.seating.table_size;
    const isFinal =
      !isEarly && neededTables && buttons.length === 1 && seated.length < game.counters.people;
    const title = isFinal ? gettext("Final table") : gettext("Find your seat");
    return { shape: isEarly ? before : "narrow", title, players: seated, buttons };
  }
  const players = latelyMoved(moment);
  if (!players.length && !game.waiting.length) return null;
  const title = players.length ? gettext("New seats") : gettext("Waiting for a seat");
  return { shape: "narrow", title, players, buttons: [] };
}

/** Beside the tables, the queue is one more card. @param {Waiting[]} waiting */
function queueCard(waiting) {
  const lines = waiting.slice(0, LINES.narrow).map((person, index) => {
    const number = element("span", "seats__number", String(index + 1));
    return element(
      "li",
      "",
      number,
      element("span", "nameplate", element("bdi", "", nameOf(person))),
    );
  });
  const heading = element("h2", "", gettext("Waiting for a seat"));
  return element("section", "seats", heading, element("ul", "", ...lines));
}

/**
 * @param {Board} board
 * @param {Moment} moment
 */
function drawPage({ shape, players: seated, buttons }, moment) {
  const { game } = moment;
  const queue = game.waiting.map(({ id }) => playerWithId(game, id));
  const offered = offeredASeat(game).length;
  const players = [...queue.slice(0, offered), ...byName(seated), ...queue.slice(offered)];
  const pages = shape === "tables" ? 1 : Math.ceil(players.length / LINES[shape]);
  // Pages of a like length keep the board still as they turn.
  const lines = Math.ceil(players.length / pages);
  const page = Math.floor(moment.now / PAGE_MS) % pages;
  show({
    "board-page":
      pages > 1 ? fill(gettext("Page %(page)s of %(pages)s"), { page: page + 1, pages }) : "",
  });
  if (shape === "tables") {
    const card = queue.length ? [queueCard(queue)] : [];
    return setChildren(one("#board-page"), [...tableCards(moment), ...card]);
  }
  const hasOneTable = tablesOf(game).size === 1 && game.terms.tables.length < 2;
  const where = (/** @type {Player} */ player) =>
    turnOf(player) ||
    (hasOneTable ? fill(gettext("Seat %(seat)s"), { seat: Number(player.seat) }) : seatOf(player));
  const items = players
    .slice(page * lines, (page + 1) * lines)
    .map((player) =>
      element("li", "", nameplate(player, buttons), element("span", "board__seat", where(player))),
    );
  setChildren(one("#board-page"), [
    element("ul", players.length <= MOST_CALLS ? "roll roll--few" : "roll", ...items),
  ]);
}

function followBoard() {
  let drawn = "";
  onTick((moment) => {
    const board = boardAt(moment);
    const turn = Math.floor(moment.now / PAGE_MS);
    const due = board
      ? `${moment.game.version} ${turn} ${board.title} ${board.players.length}`
      : "";
    if (due === drawn) return;
    drawn = due;
    one("#screen").dataset.board = board ? board.shape : "";
    reveal({ board });
    arrange();
    if (board) {
      show({ "board-title": board.title });
      drawPage(board, moment);
    }
    fitAll();
  });
}

function callMoves() {
  /** @param {Snapshot} game */
  const movesIn = ({ seating }) => (seating ? seating.moves : []);
  let heardUntil = Math.max(0, ...movesIn(current().game).map(({ at }) => at));
  subscribe((moment) => {
    const news = movesIn(moment.game).filter(({ at }) => at > heardUntil);
    heardUntil = Math.max(heardUntil, ...news.map(({ at }) => at));
    const movers = latelyMoved(moment).filter(({ id }) => news.some(({ player }) => player === id));
    if (!movers.length || moment.game.status === "ready") return;
    const many = gettext("Players are changing seats. Please look at the screen.");
    announce(movers.length > MOST_CALLS ? many : movers.map(seatCall).join(" "));
  });
}

function callTurns() {
  let called = offeredASeat(current().game);
  subscribe(({ game }) => {
    const news = offeredASeat(game).filter(({ id }) => !called.some((one) => one.id === id));
    called = offeredASeat(game);
    if (news.length) announce(news.slice(0, MOST_CALLS).map(turnCall).join(" "));
  });
}

export function setUpFloor() {
  callTurns();
  followBoard();
  callMoves();
}
