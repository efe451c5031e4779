// Counting down through the rows: the only rule of the game that the browser knows. Pure.

export const WARNING_MS = 30000;

/** @param {{minutes: number}} row */
export const lengthOf = (row) => row.minutes * 60000;

/**
 * The instant of the stop. It is never with none, or with one that belongs to another night.
 * @type {(game: Snapshot, now: number) => number}
 */
export const stopIn = ({ stop, planned_end }, now) =>
  stop && now < planned_end + stop.stands_ms ? planned_end : Infinity;

/**
 * A screen whose idea of the time has fallen behind still knows when its snapshot was taken.
 * @type {(game: Snapshot, now: number) => boolean}
 */
export const hasStopped = (game, now) => stopIn(game, now) <= Math.max(now, game.server_time);

/**
 * Hand for hand, the clock runs only through breaks.
 * @type {(game: Snapshot, row: number) => boolean}
 */
export const waitsForHand = (game, row) => Boolean(game.hand) && game.rows[row].kind === "level";

/** @type {(game: Snapshot, row: number) => boolean} */
export const isCounting = (game, row) => game.status === "running" && !waitsForHand(game, row);

/** Whether play is under way, and nobody is expected to come in or back. @param {Moment} moment */
export const isFieldSet = ({ game: { status, closed_from_row: from }, row }) =>
  (status === "running" || status === "paused") && from !== null && row >= from;

/** @param {Moment} moment */
export const isBubble = (moment) => isFieldSet(moment) && moment.game.to_money === 1;

/**
 * Where the clock stands at the server's instant `now`. The last row repeats for ever, and from
 * the stop on, the screens stay on the level of the last hands.
 * @param {Snapshot} game
 * @param {number} now
 * @returns {Place}
 */
export function placeAt(game, now) {
  const passed = isCounting(game, game.row) ? Math.max(0, now - game.server_time) : 0;
  let row = game.row;
  let remaining = game.remaining_ms - passed;
  while (remaining <= 0 && row < game.rows.length - 1) {
    row += 1;
    remaining = lengthOf(game.rows[row]) + (waitsForHand(game, row) ? 0 : remaining);
  }
  if (remaining <= 0) remaining = lengthOf(game.rows[row]) + (remaining % lengthOf(game.rows[row]));
  return { row: game.stop && hasStopped(game, now) ? game.stop.row : row, remaining };
}

/**
 * The level being played, or during a break the one that follows it.
 * @param {Row[]} rows
 * @param {number} row
 */
export function levelFrom(rows, row) {
  return /** @type {Level} */ (rows.slice(row).find(({ kind }) => kind === "level"));
}

/**
 * Milliseconds until the next break, or null when there is none to come.
 * @param {Moment} moment
 */
export function untilBreak(moment) {
  let wait = moment.remaining;
  for (const coming of rowsTonight(moment).slice(moment.row + 1)) {
    if (coming.kind === "break") return wait;
    wait += lengthOf(coming);
  }
  return null;
}

/** Now, or the planned start if that is still to come. @type {(game: Snapshot, now: number) => number} */
const runsFrom = (game, now) => Math.max(now, game.server_time + game.forecast.wait_ms);

/**
 * When the current row and each later one ends.
 * @param {Moment} moment
 */
export function endings({ game, row, remaining, now }) {
  let end = runsFrom(game, now) + remaining - lengthOf(game.rows[row]);
  return game.rows.slice(row).map((coming) => (end += lengthOf(coming)));
}

/**
 * The rows without those that would begin after the stop. No screen or voice announces any other.
 * @param {Moment} moment
 */
export function rowsTonight(moment) {
  const { game, row, now } = moment;
  const stop = stopIn(game, now);
  const last = stop === Infinity ? -1 : endings(moment).findIndex((end) => end >= stop);
  return last < 0 ? game.rows : game.rows.slice(0, row + last + 1);
}

/**
 * The forecast and the planned end as they stand now: time spent stopped puts the finish off.
 * @param {Moment} moment
 */
export function finishAt({ game, now }) {
  const { early, likely, late, rough, running_late, wait_ms } = game.forecast;
  const delay = game.status === "running" ? 0 : runsFrom(game, now) - game.server_time;
  const planned = game.planned_end + (endsWithItsRows(game) ? delay : 0);
  const overruns = running_late || (likely + wait_ms <= planned && likely + delay > planned);
  return {
    early: early + delay,
    likely: likely + delay,
    late: late + delay,
    planned,
    rough,
    overruns,
  };
}

/** Own rows are planned to end when they run out, from whenever they start. @param {Snapshot} game */
function endsWithItsRows({ status, own_rows, rows, server_time, planned_end }) {
  const planned = rows.filter((row) => row.kind === "break" || !row.overtime);
  const end = planned.reduce((sum, row) => sum + lengthOf(row), server_time);
  return status === "ready" && own_rows && end === planned_end;
}
