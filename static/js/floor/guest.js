// A guest's own seat. Who they are stays on their phone.

import { onClick, one, reveal, setChildren, show } from "../dom.js";
import { announce } from "../game/announcer.js";
import { buzz } from "../game/device.js";
import { current, watch } from "../game/store.js";
import { selectTab } from "../game/tabs.js";
import { ownSeatKey, recall, remember } from "../storage.js";
import {
  everyoneOf,
  nameOf,
  offeredASeat,
  playerWithId,
  playersOf,
  seatCall,
  seatOf,
  turnCall,
  whereIs,
} from "./players.js";
import { isFreshDraw, tableCards } from "./tables.js";

/** @typedef {{id: number, table: number | null, seat: number | null}} Known the seat they know of */

const KEY = ownSeatKey(current().game.code);

let known = recall(KEY, /** @type {Known | null} */ (null));
let told = "";
let wasOffered = false;

/** @param {Snapshot} game */
const meIn = (game) => everyoneOf(game).find(({ id }) => known && id === known.id);

/** @param {Player | undefined} me */
export function settle(me) {
  known = me ? { id: me.id, table: me.table, seat: me.seat } : null;
  remember(KEY, known);
  draw(current());
}

/** In a game with checking in, the server says who this is. @param {number | null} id */
export function recognise(id) {
  if (id !== (known && known.id)) settle(id ? playerWithId(current().game, id) : undefined);
}

export const isKnown = () => Boolean(known);

/** The news stays until it is answered, so a phone that was locked still has it. @param {Player} [me] */
function tellOfChange(me) {
  const news = me && known && !me.place && seatOf(me) !== seatOf(known) ? seatOf(me) : "";
  reveal({ "new-seat": news });
  show({ "new-seat": news });
  if (me && news && news !== told) {
    announce(seatCall(me));
    buzz();
  }
  told = news;
}

/** @type {(game: Snapshot, me?: Player) => void} */
function tellOfTurn(game, me) {
  const isOffered = offeredASeat(game).some(({ id }) => me && id === me.id);
  if (me && isOffered && !wasOffered) {
    announce(turnCall(me));
    buzz();
  }
  wasOffered = isOffered;
}

/** @param {Moment} moment */
function draw(moment) {
  const { game } = moment;
  const me = meIn(game);
  const hasSeats = game.seating && !game.finished_at;
  const hasNames = playersOf(game).some(({ name }) => name);
  if (!hasSeats && !one("#seats").hidden) selectTab(one("#levels-tab"));
  reveal({
    "has-seats": hasSeats,
    "has-results": game.players && game.finished_at,
    "no-results": !(game.players && game.finished_at),
    "is-nobody": hasSeats && hasNames && !me,
    "is-somebody": me && whereIs(me),
  });
  if (me) show({ "own-name": nameOf(me), "own-seat": whereIs(me) });
  setChildren(one("#tables"), tableCards(moment, me && me.id));
  tellOfChange(me);
  tellOfTurn(game, me);
}

export function setUpFloor() {
  onClick("[data-seen]", () => settle(meIn(current().game)));
  watch((moment) => `${moment.game.version} ${isFreshDraw(moment)}`, draw);
}
