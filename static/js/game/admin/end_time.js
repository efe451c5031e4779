// "11:30" under End by is the next such time in either half of the day. Commands keep the 24-hour
// clock, so the field is rewritten before it is sent.

import { byId, input, one } from "../../dom.js";
import { fill, gettext } from "../../words.js";
import { timeOfDay } from "../format.js";
import { current } from "../store.js";

const HOUR_MS = 60 * 60 * 1000;
// An hour from 1 to 12, with no leading zero, am or pm.
const TWO_READINGS = /^(1[0-2]|[1-9])(?: ?[:.,h]? ?([0-5]\d)(?::00)?)? ?(?:(?![ap])[a-z'’.]+)?$/i;

/** @param {Date} time */
function inWords(time) {
  const [hour, values] = [time.getHours(), { time: timeOfDay(Number(time)) }];
  if (hour < 5) return fill(gettext("%(time)s at night"), values);
  if (hour < 12) return fill(gettext("%(time)s in the morning"), values);
  if (hour < 18) return fill(gettext("%(time)s in the afternoon"), values);
  return fill(gettext("%(time)s in the evening"), values);
}

/** Text with one reading. @param {Date} time */
function written(time) {
  const half = { 10: " am", 11: " am", 12: " pm" }[time.getHours()];
  return timeOfDay(Number(time)) + (half || "");
}

/** A time that has only just passed is a slip to point out, and not twelve hours away. */
function earliestMeant() {
  const { game, now } = current();
  const planned = game.rows.filter((row) => !("overtime" in row && row.overtime));
  const start = game.planned_end - planned.reduce((sum, row) => sum + row.minutes, 0) * 60000;
  return Math.max(now, game.status === "ready" ? start : 0) - HOUR_MS;
}

/** @param {HTMLInputElement} field @returns {Date[]} the nearer and the other, if it has two */
function readings(field) {
  const typed = TWO_READINGS.exec(field.value.trim().replace(/\s+/g, " "));
  if (!typed || field.value === field.dataset.was) return [];
  const from = earliestMeant();
  const hour = Number(typed[1]) % 12;
  const times = [0, 12, 24, 36].map((more) =>
    new Date(from).setHours(hour + more, Number(typed[2] || 0), 0, 0),
  );
  return times.filter((time) => time > from).map((time) => new Date(time));
}

export function setUpEndTime() {
  const field = input("#set-end");
  const [holder, other] = [byId("end-reading"), one("#end-reading button")];

  function draw() {
    const [near, far] = readings(field);
    holder.hidden = !near;
    if (!near) return;
    one("p", holder).textContent = inWords(near);
    other.textContent = fill(gettext("Or %(time)s?"), { time: inWords(far) });
  }

  /** @param {number} index */
  function take(index) {
    const time = readings(field)[index];
    if (time) field.value = written(time);
    draw();
  }

  field.addEventListener("input", draw);
  other.addEventListener("click", () => {
    take(1);
    field.focus();
  });
  const form = /** @type {HTMLFormElement} */ (field.form);
  form.addEventListener("submit", () => take(0));
  form.addEventListener("reset", () => (holder.hidden = true));
}
