// The server's time, as well as this device can tell it.

const DOUBT_MS = 1500;

const read = () => ({ wall: Date.now(), steady: performance.now() });

/** @type {Sample[]} */
let samples = [];
let reading = read();
let slept = 0;
let doubtUntil = 0;
let onJump = () => {};

/**
 * Milliseconds on a clock that nobody can set. The steady clock stops during sleep, so a jump
 * forward of the wall clock counts as sleep until a round trip says otherwise.
 */
export function localNow() {
  const before = reading;
  reading = read();
  const jump = jumpBetween(before, reading);
  if (jump) setTimeout(onJump);
  if (jump > 0) {
    slept += jump;
    doubtUntil = reading.steady + DOUBT_MS;
  }
  return reading.steady + slept;
}

export const serverNow = () => localNow() + bestOf(samples).offset;

/** Whether the clock has just jumped, and a round trip may yet take that back. */
export const inDoubt = () => performance.now() < doubtUntil;

/** @param {() => void} listener */
export function whenClockJumps(listener) {
  onJump = listener;
}

/**
 * A first guess, from the time in the page and the moment that the page arrived.
 * @param {number} serverTime
 */
export function startFrom(serverTime) {
  const [page] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  const arrived = page && page.responseStart ? page.responseStart : performance.now();
  samples = [{ offset: serverTime - arrived, error: Infinity }];
}

/**
 * @param {number} sent `localNow()` when the question left
 * @param {number} serverTime
 * @returns {number} the most that the offset can now be out by
 */
export function noteRoundTrip(sent, serverTime) {
  samples = withSample(samples, sampleOf(sent, serverTime, localNow()));
  doubtUntil = 0;
  return bestOf(samples).error;
}

// How far the server's clock is from this device's, worked out from round trips. Pure.

/** @typedef {{offset: number, error: number}} Sample The true offset is within `error`. */

const KEPT = 8;
const SLACK_MS = 5;
const JUMP_MS = 500; // Well above the blur that private browsing adds to both clocks.

/**
 * @param {number} sent
 * @param {number} serverTime
 * @param {number} received
 * @returns {Sample}
 */
export function sampleOf(sent, serverTime, received) {
  return { offset: serverTime - (sent + received) / 2, error: (received - sent) / 2 };
}

/**
 * Add a sample, and drop those that it proves wrong: one of the clocks has moved since.
 * @param {Sample[]} samples
 * @param {Sample} latest
 */
export function withSample(samples, latest) {
  const agreeing = samples.filter(
    ({ offset, error }) => Math.abs(offset - latest.offset) <= error + latest.error + SLACK_MS,
  );
  return [...agreeing, latest].slice(-KEPT);
}

/**
 * The quickest round trip leaves the least room for error.
 * @param {Sample[]} samples
 */
export function bestOf(samples) {
  return samples.reduce((best, sample) => (sample.error <= best.error ? sample : best));
}

/**
 * How far the wall clock has jumped against the steady one between two readings.
 * @param {{wall: number, steady: number}} before
 * @param {{wall: number, steady: number}} after
 */
export function jumpBetween(before, after) {
  const jump = after.wall - before.wall - (after.steady - before.steady);
  return Math.abs(jump) < JUMP_MS ? 0 : jump;
}
