// The game as this screen knows it. Everything that draws subscribes here.

import { WARNING_MS, isCounting, placeAt } from "./countdown.js";
import { serverNow, startFrom } from "./time.js";

/** @type {Snapshot} */
let game = JSON.parse(
  String(/** @type {Element} */ (document.getElementById("snapshot")).textContent),
);
/** @type {Link} */
let link = "connecting";
/** @type {((moment: Moment) => void)[]} */
const listeners = [];
let nextSecond = 0;
let alarm = 0;

startFrom(game.server_time);

/**
 * @param {Snapshot} [of] another snapshot than the current one, such as a preview
 * @returns {Moment}
 */
export function current(of = game) {
  const now = serverNow();
  return { game: of, now, link, ...placeAt(of, now) };
}

/**
 * Call the listener now, as each second turns, and on every change.
 * @param {(moment: Moment) => void} listener
 */
export function onTick(listener) {
  listeners.push(listener);
  listener(current());
}

/**
 * Call the listener now, and whenever what `pick` returns is no longer the same.
 * @param {(moment: Moment) => unknown} pick
 * @param {(moment: Moment) => void} listener
 */
export function watch(pick, listener) {
  /** @type {unknown} */
  let seen = Symbol("nothing yet");
  onTick((moment) => {
    const picked = pick(moment);
    if (picked === seen) return;
    seen = picked;
    listener(moment);
  });
}

/**
 * Call the listener now, and after each command or change of row.
 * @param {(moment: Moment) => void} listener
 */
export function subscribe(listener) {
  watch((moment) => `${moment.game.version} ${moment.row}`, listener);
}

/**
 * Take a snapshot, unless a later one has overtaken it.
 * @param {Snapshot} snapshot
 */
export function accept(snapshot) {
  // After a restore, all that this page has drawn or fetched may be of another history.
  if (snapshot.restored_at !== game.restored_at) return location.reload();
  const ahead = snapshot.version - game.version || snapshot.side_version - game.side_version;
  if (ahead >= 0) game = snapshot;
  refresh();
}

/** @param {Link} state */
export function setLink(state) {
  link = state;
  refresh();
}

/**
 * Draw now. A hidden tab runs a chain of timers once a minute, but a timer set by a message on
 * time, so each message sets an alarm for the next warning or change of row.
 */
export function refresh() {
  const { remaining } = tick();
  clearTimeout(alarm);
  alarm = setTimeout(tick, (remaining > WARNING_MS ? remaining - WARNING_MS : remaining) + 5);
}

function tick() {
  const moment = current();
  clearTimeout(nextSecond);
  nextSecond = setTimeout(
    tick,
    isCounting(game, moment.row) ? (moment.remaining % 1000) + 2 : 1000,
  );
  for (const listener of listeners) listener(moment);
  return moment;
}
