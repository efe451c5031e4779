// Who a few letters mean: somebody who waits, a member who has not come yet, a player or a newcomer.

import { one } from "../dom.js";
import { nameOf, plain, playersOf } from "../floor/players.js";

const MOST_FOUND = 5;
const LEAST_OF_A_KIND = 2;

/**
 * @typedef {object} Person
 * @property {string} key the same for as long as they are the same person
 * @property {string} name
 * @property {Player} [player]
 * @property {number} [id] of a player, or of somebody who waits
 * @property {number} [turn] their place in the queue, from 1
 * @property {string} [note] what their club says of them
 * @property {boolean} [isNew]
 */

/** @type {{name: string, spellings: string[], note: string}[] | null} */
const members = JSON.parse(String(one("#members").textContent));

export const isClubGame = members !== null;

/**
 * @template T
 * @param {(name: string) => T} work
 */
function remembered(work) {
  /** @type {Map<string, T>} */
  const known = new Map();
  return (/** @type {string} */ name) => {
    if (!known.has(name)) known.set(name, work(name));
    return /** @type {T} */ (known.get(name));
  };
}

/** Names that the server takes for the same have the same key. */
export const keyOf = remembered((name) =>
  name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim(),
);

/** A name from the start of each of its words: "annli" and "li". */
const tailsOf = remembered((name) =>
  name.split(/[\s-]+/).map((_, index, words) => plain(words.slice(index).join(""))),
);

/** @typedef {{person: Person, keys: string[], text: string}} Entry */

/** @type {(person: Person, names: string[]) => Entry} */
const entryOf = (person, names) => ({
  person,
  keys: names.map(keyOf),
  text: names.map((name) => ` ${tailsOf(name).join(" ")}`).join(""),
});

const listed = (members || []).map(({ name, spellings, note }) =>
  entryOf({ key: keyOf(name), name, note }, [name, ...spellings]),
);
/** @type {Map<string, Entry>} A member's name wins over another's spelling. */
const memberCalled = new Map();
for (const member of listed) for (const key of member.keys) memberCalled.set(key, member);
for (const member of listed) memberCalled.set(member.person.key, member);

/** @type {{version: number, waiting: Entry[], absent: Entry[], playing: Entry[]} | undefined} */
let index;

/** A member who has come is found by each of their spellings. @param {Snapshot} game */
export function indexOf(game) {
  if (index && index.version === game.version) return index;
  const come = new Set();
  const entered = (/** @type {Person} */ person) => {
    const member = memberCalled.get(keyOf(person.name));
    come.add(member);
    return member ? { ...member, person } : entryOf(person, [person.name]);
  };
  const players = new Map(playersOf(game).map((player) => [player.id, player]));
  const waiting = game.waiting.map(({ id, name }, place) => {
    const player = players.get(id);
    players.delete(id);
    return entered({ key: `#${id}`, id, name: nameOf({ id, name }), player, turn: place + 1 });
  });
  const playing = Array.from(players.values(), (player) =>
    entered({ key: `#${player.id}`, id: player.id, name: nameOf(player), player }),
  );
  const absent = listed.filter((member) => !come.has(member));
  return (index = { version: game.version, waiting, absent, playing });
}

/** @type {(game: Snapshot, id: number) => Person | undefined} */
export function personWith(game, id) {
  const { waiting, playing } = indexOf(game);
  return [...waiting, ...playing].map(({ person }) => person).find((person) => person.id === id);
}

/**
 * The whole name comes first, then names with words that begin so, then those that hold it.
 * @param {Snapshot} game
 * @param {string} typed
 * @returns {Person[]}
 */
export function search(game, typed) {
  const [key, words] = [keyOf(typed), typed.split(/\s+/).map(plain).filter(Boolean)];
  if (!words.length) return [];
  const starts = words.map((word) => ` ${word}`);
  /** @type {(entry: Entry) => number} */
  const rank = ({ keys, text }) =>
    keys.includes(key) ? 0 : starts.every((start) => text.includes(start)) ? 1 : 2;
  const best = (/** @type {Entry[]} */ entries) => {
    /** @type {Entry[][]} */
    const ranks = [[], [], []];
    for (const entry of entries) {
      if (words.every((word) => entry.text.includes(word))) ranks[rank(entry)].push(entry);
    }
    return ranks[0].concat(ranks[1], ranks[2]);
  };
  const { waiting, absent, playing } = indexOf(game);
  // Neither kind crowds the other out.
  const [outside, inside] = [best(waiting.concat(absent)), best(playing)];
  const room = Math.max(MOST_FOUND - inside.length, MOST_FOUND - LEAST_OF_A_KIND);
  const found = outside.slice(0, room).concat(inside).slice(0, MOST_FOUND);
  const people = found.sort((a, b) => rank(a) - rank(b)).map(({ person }) => person);
  const isKnown = found.some((entry) => !rank(entry));
  const newcomer = { key: "", name: typed.trim().replace(/\s+/g, " "), isNew: true };
  return isKnown || game.finished_at ? people : [...people, newcomer];
}
