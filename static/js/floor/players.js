// Naming, ordering and finding the players of a snapshot.

import { current } from "../game/store.js";
import { fill, gettext } from "../words.js";

export const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

/** @type {Record<string, string>} Letters that Unicode does not take apart into a base and a mark. */
const PLAIN = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ı: "i",
  ς: "σ",
};
// Accents, the vowel marks of Hebrew and Arabic, and punctuation that people leave out.
const UNTYPED = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]|[\u200c-\u200f'’.\-\s]/g;

/** @param {Snapshot} game */
export const playersOf = (game) => game.players || [];

/** @type {(person: Waiting) => Player} */
const withNoEntry = (person) => ({ ...person, table: null, seat: null, place: null, knockouts: 0 });

/**
 * What stands beside the log can name a player a moment before the list does, or after.
 * @type {(game: Snapshot, id: number) => Player}
 */
export const playerWithId = (game, id) =>
  everyoneOf(game).find((player) => player.id === id) || withNoEntry({ id, name: "" });

/** The players, and those who wait for their first entry. @param {Snapshot} game */
export const everyoneOf = (game) => [
  ...playersOf(game),
  ...game.waiting
    .filter(({ id }) => !playersOf(game).some((one) => one.id === id))
    .map(withNoEntry),
];

/** Those of the queue whose turn has come. @param {Snapshot} game */
export const offeredASeat = (game) => game.waiting.slice(0, game.seats_free || 0);

/** A place in the queue, or nothing for whoever is not in it. @param {{id: number}} person */
export function turnOf({ id }) {
  const { game } = current();
  const number = game.waiting.findIndex((person) => person.id === id) + 1;
  if (!number) return "";
  if (number <= Number(game.seats_free)) return gettext("A seat is free");
  return fill(gettext("Number %(number)s in the queue"), { number });
}

/** @param {Snapshot} game */
export const stillIn = (game) => playersOf(game).filter(({ place }) => !place);

/** The best placed first. @param {Snapshot} game */
export const playersOut = (game) =>
  playersOf(game)
    .filter(({ place }) => place)
    .sort((a, b) => Number(a.place) - Number(b.place));

/** @param {{id: number, name: string}} player */
export const nameOf = ({ name, id }) => name || fill(gettext("Player %(number)s"), { number: id });

/** @param {number} table */
export const tableName = (table) => current().game.terms.tables[table - 1] || String(table);

/** @param {number} table */
export const tableTitle = (table) => fill(gettext("Table %(table)s"), { table: tableName(table) });

/** @param {{table: number | null, seat: number | null}} at */
export const seatOf = ({ table, seat }) =>
  table && seat
    ? fill(gettext("Table %(table)s, seat %(seat)s"), { table: tableName(table), seat })
    : "";

/** A player's turn while they wait, their seat, or their place once they have one. @param {Player} player */
export const whereIs = (player) =>
  turnOf(player) ||
  (player.place ? fill(gettext("Place %(place)s"), { place: player.place }) : seatOf(player));

/**
 * In alphabetical order, the unnamed last.
 * @template {{id: number, name: string}} Named
 * @param {Named[]} players
 */
export const byName = (players) =>
  players
    .slice()
    .sort(
      (a, b) =>
        Number(!a.name) - Number(!b.name) || collator.compare(a.name, b.name) || a.id - b.id,
    );

/** @param {Player[]} players */
export const bySeat = (players) =>
  players
    .slice()
    .sort((a, b) => Number(a.table) - Number(b.table) || Number(a.seat) - Number(b.seat));

/** @param {string} text */
export const plain = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(UNTYPED, "")
    .replace(/./g, (letter) => PLAIN[letter] || letter);

/**
 * Whether a name has each word that was typed, whatever the case and the accents, or its seat is
 * what was typed: "table 3", "table red" or "table 3 seat 5".
 * @param {string} typed
 * @returns {(name: string, seat?: string) => boolean}
 */
export function matching(typed) {
  const words = typed.split(/\s+/).map(plain).filter(Boolean);
  const asSeat = (/** @type {string} */ text) =>
    plain(text).replace(/,/g, "").replace(/\d+/g, "#$&#");
  const [wanted, hasNumber] = [asSeat(typed), /\D\d/.test(plain(typed))];
  const isAt = (/** @type {string} */ seat) =>
    hasNumber ? asSeat(seat).includes(wanted) : words.length > 1 && asSeat(seat).startsWith(wanted);
  return (name, seat = "") => words.every((word) => plain(name).includes(word)) || isAt(seat);
}

// Some voices take these for markup or for commands.
const MARKUP = /[<>&[\]\\]/g;

/** @param {string} name */
const spoken = (name) => name.replace(MARKUP, " ").trim();

/** What a voice says when somebody's turn has come. @param {Waiting} person */
export const turnCall = (person) =>
  fill(gettext("%(name)s, a seat is free for you."), { name: spoken(nameOf(person)) });

/** What a voice says to send a player to their seat. @param {Player} player */
export const seatCall = (player) =>
  fill(gettext("%(name)s, please go to table %(table)s, seat %(seat)s."), {
    name: spoken(nameOf(player)),
    table: spoken(tableName(Number(player.table))),
    seat: Number(player.seat),
  });
