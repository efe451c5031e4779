// The desk's figures, its tables, and its lists of players and of those who wait.

import { element, onClick, one, reveal, setChildren, show } from "../dom.js";
import { debtIn } from "../floor/admin/accounts.js";
import { accountOf, takings, whenPlayersChange } from "../floor/admin/staff_details.js";
import {
  byName,
  nameOf,
  offeredASeat,
  playersOf,
  tableName,
  tableTitle,
  turnOf,
} from "../floor/players.js";
import { tablesOf } from "../floor/tables.js";
import { answered } from "../game/admin/commands.js";
import { may } from "../game/admin/rights.js";
import { lengthOf } from "../game/countdown.js";
import { duration, money, number } from "../game/format.js";
import { current, onTick } from "../game/store.js";
import { selectTab } from "../game/tabs.js";
import { present } from "../game/wording.js";
import { fill, gettext, ngettext } from "../words.js";
import { indexOf } from "./people.js";
import { mayReenter } from "./person.js";

const MOST_SHOWN = 300;

/** @typedef {{id: number, name: string, tags: string[], where: string, money: string, isDue: boolean}} Line */

/** @param {Line} words */
function line({ id, name, tags, where, money, isDue }) {
  const opener = element(
    "button",
    "",
    element("span", "", element("bdi", "", name), ...tags.map((tag) => element("small", "", tag))),
    element("span", "lines__where", where),
    element("span", isDue ? "lines__money is-due" : "lines__money", money),
  );
  opener.dataset.find = String(id);
  return element("li", "", opener);
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/** A line that has not changed stays, with the focus and any tap. @type {(list: Element, lines: Line[]) => void} */
function drawLines(list, lines) {
  const wanted = new Map(lines.map((words) => [JSON.stringify(words), words]));
  for (const old of Array.from(list.children)) {
    if (!wanted.has(String(drawnFrom.get(old)))) old.remove();
  }
  let next = list.firstElementChild;
  wanted.forEach((words, key) => {
    if (next && drawnFrom.get(next) === key) next = next.nextElementSibling;
    else drawnFrom.set(list.insertBefore(line(words), next), key);
  });
  while (list.children[wanted.size]) list.children[wanted.size].remove();
}

/** @type {(account: import("../floor/admin/staff_details.js").Account, currency: string) => string} */
function paymentIn(account, currency) {
  const [paid, sent] = [Number(account.paid), Number(account.by_transfer)];
  if (Number(account.owes) || !paid || (sent && sent !== paid)) return debtIn(account, currency);
  return sent ? gettext("Paid, transfer") : gettext("Paid, cash");
}

/** @type {(game: Snapshot, player: Player) => Line} */
function playerLine(game, player) {
  const { id, table, seat, place } = player;
  const account = accountOf(id);
  const entry = account && account.reentries ? account.reentries + 1 : 0;
  const seated = table ? `${tableName(table)} · ${seat}` : "";
  return {
    id,
    name: nameOf(player),
    tags: present([
      account && account.holds_bounty && gettext("bounty"),
      account && account.is_guest && gettext("guest"),
      entry > 0 && fill(gettext("entry %(number)s"), { number: entry }),
      mayReenter(player) && gettext("re-entry left"),
    ]),
    where: place ? fill(gettext("Place %(place)s"), { place }) : seated,
    money: account && may("cash") ? paymentIn(account, game.currency) : "",
    isDue: Boolean(account && Number(account.owes)),
  };
}

/** @param {Snapshot} game */
function drawQueue(game) {
  const { length: called } = offeredASeat(game);
  const lines = game.waiting.map((waiter, ahead) => {
    const isDue = ahead < called;
    const words = { where: number(ahead + 1), money: isDue ? turnOf(waiter) : "" };
    return { id: waiter.id, name: nameOf(waiter), tags: [], isDue, ...words };
  });
  drawLines(one("#in-line"), lines);
  drawLines(one("#called"), lines.slice(0, called));
  const tab = one("#waiting-tab");
  tab.textContent = present([gettext("Waiting"), lines.length > 0 && number(lines.length)]).join(
    " ",
  );
  reveal({
    "may-wait": game.seats_free !== null || lines.length,
    "has-called": called,
    "nobody-waits": !lines.length,
  });
}

/** @param {Snapshot} game */
function drawRoom(game) {
  const tables = Array.from(tablesOf(game));
  const taken = tables.reduce((sum, [, players]) => sum + players.length, 0);
  const inUse = game.seating ? tables.length * game.seating.table_size : 0;
  const seats = game.seats_free === null ? inUse : taken + game.seats_free;
  const counts = tables.map(([table, { length }]) =>
    element("li", "", element("b", "", number(length)), " ", element("bdi", "", tableTitle(table))),
  );
  setChildren(one("#room"), counts);
  show({ room: fill(gettext("Tables · %(taken)s of %(seats)s seats"), { taken, seats }) });
  reveal({ "has-room": tables.length && !game.finished_at });
}

/** @param {Snapshot} game */
function drawFigures({ counters, currency }) {
  const { players_left: left, entries, prize_pool: pool } = counters;
  /** @type {(text: string, amount: string) => string} */
  const sum = (text, amount) =>
    Number(amount) ? fill(text, { amount: money(amount, currency) }) : "";
  const taken = takings();
  show({
    "desk-figures": present([
      fill(gettext("%(count)s in"), { count: number(left) }),
      fill(ngettext("%(count)s entry", "%(count)s entries", entries), { count: number(entries) }),
      sum(gettext("pool %(amount)s"), pool),
    ]).join(" · "),
    takings: taken
      ? present([
          fill(gettext("In the box %(amount)s"), { amount: money(taken.box, currency) }),
          sum(gettext("transfers %(amount)s"), taken.transfers),
          sum(gettext("owed %(amount)s"), taken.owed),
        ]).join(" · ")
      : "",
  });
}

/** @param {Moment} moment */
function closing({ game, row, remaining }) {
  const [, last = -1] = game.windows.entry || [];
  if (game.finished_at) return gettext("Game over");
  if (row > last) return gettext("entries are closed");
  const left = game.rows.slice(row + 1, last + 1).reduce((sum, next) => sum + lengthOf(next), 0);
  return fill(gettext("entries close in %(time)s"), { time: duration(remaining + left) });
}

function draw() {
  const { game } = current();
  const players = byName(playersOf(game));
  const lines = players.slice(0, MOST_SHOWN).map((player) => playerLine(game, player));
  drawLines(one("#everybody"), lines);
  reveal({ "nobody-yet": !players.length, "roster-more": players.length > MOST_SHOWN });
  drawQueue(game);
  drawRoom(game);
  drawFigures(game);
  // So that the next letter does not wait for it.
  indexOf(game);
}

export function setUpLists() {
  onTick((moment) => show({ "entries-close": closing(moment) }));
  // The new seats show with that tab, since every arrival has one.
  onClick("[data-proposal] .proposal__yes", () => selectTab(one("#seats-tab")));
  // The seat is shown first, and the lists follow it.
  let frame = 0;
  whenPlayersChange(async () => {
    await answered();
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => setTimeout(draw));
  });
}
