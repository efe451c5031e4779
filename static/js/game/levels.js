// The list of levels, with the time of day at which each ends.

import { element, onClick, one, reveal, setChildren } from "../dom.js";
import { fill, gettext } from "../words.js";
import { endings, rowsTonight, stopIn } from "./countdown.js";
import { blinds, dated, number, timeOfDay } from "./format.js";
import { current, watch } from "./store.js";
import { eventsAt, present } from "./wording.js";

/**
 * @param {Snapshot} game
 * @param {number} index
 */
function details(game, index) {
  const row = game.rows[index];
  const events = eventsAt(game, index);
  return present([
    row.kind === "level" && row.overtime && gettext("Overtime"),
    events.lastRebuys && gettext("Last level for rebuys"),
    events.addon && gettext("Add-on"),
    events.colourUp,
    row.note,
  ]).join(" · ");
}

/**
 * Table rows for the levels and breaks from index `first` on, as far as the stop.
 * @param {Moment} moment
 * @param {number} first
 */
export function levelLines(moment, first) {
  const { game } = moment;
  const ends = game.status === "finished" ? [] : endings(moment);
  const [rows, stop] = [rowsTonight(moment), stopIn(game, moment.now)];
  const lines = rows.slice(first).map((row, offset) => {
    const index = first + offset;
    const end = Math.min(ends[index - moment.row], stop);
    const name = row.kind === "level" ? blinds(row) : gettext("Break");
    const ante =
      row.kind === "level" && row.ante
        ? fill(gettext("ante %(ante)s"), { ante: number(row.ante) })
        : "";
    const line = element(
      "tr",
      index < moment.row ? "quiet" : "",
      element("td", "list__number", row.kind === "level" ? String(row.number) : ""),
      element(
        "td",
        "",
        name,
        " ",
        element("span", "list__ante", ante),
        element("small", "", details(game, index)),
      ),
      element("td", "numeric quiet", number(row.minutes)),
      element("td", "numeric quiet", end ? timeOfDay(end) : ""),
    );
    if (index === moment.row) line.setAttribute("aria-current", "true");
    return line;
  });
  if (rows.length === game.rows.length) return lines;
  const last = element(
    "td",
    "",
    fill(gettext("We stop at %(time)s"), { time: dated(stop, moment.now) }),
  );
  last.setAttribute("colspan", "3");
  return [...lines, element("tr", "", element("td", ""), last)];
}

export function setUpLevels() {
  let withPast = false;
  /** @param {Moment} moment */
  const draw = (moment) => {
    setChildren(one("#levels tbody"), levelLines(moment, withPast ? 0 : moment.row));
    reveal({ "past-hidden": !withPast && moment.row > 0 });
  };
  watch((moment) => {
    const { game, row, now, remaining } = moment;
    return `${game.version} ${row} ${timeOfDay(now + remaining)} ${rowsTonight(moment).length}`;
  }, draw);
  onClick("[data-show-past]", () => {
    withPast = true;
    draw(current());
  });
}
