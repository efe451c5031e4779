// The clock face and the figures around it.

import { all, element, fitAll, one, reveal, show } from "../dom.js";
import { fill, gettext } from "../words.js";
import {
  WARNING_MS,
  finishAt,
  hasStopped,
  isBubble,
  isCounting,
  lengthOf,
  levelFrom,
  rowsTonight,
  untilBreak,
  waitsForHand,
} from "./countdown.js";
import { blinds, dated, duration, money, number, timeLeft, timeOfDay } from "./format.js";
import { onTick, watch } from "./store.js";
import { anteOf, pricesOf, prompts, whatIsNext } from "./wording.js";

const screen = one("#screen");

/** @param {Moment} moment */
function drawTime(moment) {
  const { game, row, remaining, now } = moment;
  const wait = game.rows[row].kind === "level" ? untilBreak(moment) : null;
  const { likely, planned } = finishAt(moment);
  const closing = isCounting(game, row) && remaining <= WARNING_MS && !hasStopped(game, now);
  screen.classList.toggle("is-closing", closing);
  reveal({ closing, "break-ahead": wait !== null && game.status !== "finished" });
  // When the break is next, the clock itself counts down to it.
  reveal({ "break-later": wait !== null && wait > remaining });
  show({
    time: timeLeft(remaining),
    "until-break": duration(wait || 0),
    "time-of-day": timeOfDay(now),
    "planned-end": dated(planned, now),
    "likely-end": dated(likely, now),
  });
  const done = Math.max(0, 1 - remaining / lengthOf(game.rows[row]));
  one(".face__progress").style.width = `${100 * done}%`;
}

/** @param {Moment} moment */
function drawRow(moment) {
  const { game, row } = moment;
  const here = game.rows[row];
  const level = levelFrom(game.rows, row);
  const overtime = here.kind === "level" && here.overtime;
  const rows = rowsTonight(moment);
  const planned = rows.filter((each) => each.kind === "level" && !each.overtime).length;
  const heading = overtime ? gettext("Level %(level)s") : gettext("Level %(level)s of %(levels)s");
  const inBreak = rows.includes(level) ? gettext("Level %(level)s is next") : "";
  const finished = game.status === "finished";
  Object.assign(screen.dataset, { status: game.status, row: overtime ? "overtime" : here.kind });
  reveal({ ready: game.status === "ready", overtime, bubble: isBubble(moment) });
  reveal({ paused: game.status === "paused" && !waitsForHand(game, row), hand: game.hand });
  reveal({ finished, playing: !finished });
  show({
    level: fill(here === level ? heading : inBreak, {
      level: level.number,
      levels: planned,
    }),
    blinds: here === level ? blinds(level) : gettext("Break"),
    ante: here === level ? anteOf(level) : "",
    next: whatIsNext(moment),
    hand: fill(gettext("Hand for hand: hand %(hand)s"), { hand: game.hand || 0 }),
    note: here.note || "",
    prompts: finished ? "" : prompts(moment).join(" · "),
  });
}

/** @param {Snapshot} game */
function drawCauses({ shown, currency }) {
  all(".cause").forEach((cause) => cause.remove());
  for (const mark of all("[data-causes]")) {
    for (const { name, amount } of shown) {
      const title = element("dt", "eyebrow", element("bdi", "", name));
      mark.before(element("div", "cause", title, " ", element("dd", "", money(amount, currency))));
    }
  }
}

/** @param {Moment} moment */
function drawCounters({ game, row }) {
  drawCauses(game);
  const { counters } = game;
  const depth = Math.round(counters.average_stack / levelFrom(game.rows, row).big);
  show({
    players: `${number(counters.players_left)} / ${number(counters.entries)}`,
    rebuys: number(counters.rebuys),
    addons: number(counters.addons),
    average: number(counters.average_stack),
    depth: fill(gettext("%(depth)s BB"), { depth: number(depth) }),
    chips: number(counters.chips_in_play),
    pool: money(counters.prize_pool, game.currency),
    prices: pricesOf(game),
  });
  reveal({
    "has-pool": Number(counters.prize_pool),
    "has-rebuys": game.last_rebuy_level !== null || counters.rebuys,
    "has-addon": game.addon_level !== null || counters.addons,
  });
}

export function setUpFace() {
  // In a pause, the stop comes nearer while the clock stands.
  watch(
    (moment) => `${moment.game.version} ${moment.row} ${rowsTonight(moment).length}`,
    (moment) => {
      drawRow(moment);
      drawCounters(moment);
      fitAll();
    },
  );
  onTick(drawTime);
  window.addEventListener("resize", fitAll);
}
