// The hard stop on the clock's face: its time, how near it is, and the last hands.

import { fitAll, one, reveal, show } from "../dom.js";
import { dated, duration } from "../game/format.js";
import { onTick } from "../game/store.js";
import { fill, gettext } from "../words.js";
import { isDue, stopAt } from "./stages.js";

/** @type {(stop: import("./stages.js").Stage, now: number) => string} */
function written(stop, now) {
  if (isDue(stop)) return gettext("Last three hands");
  if (stop.at <= now) return gettext("Time is up");
  const text = stop.stage
    ? gettext("We stop at %(time)s, in %(wait)s")
    : gettext("We stop at %(time)s");
  return fill(text, { time: dated(stop.at, now), wait: duration(stop.at - now) });
}

/** @param {Moment} moment */
function draw(moment) {
  const stop = stopAt(moment);
  const hasCome = Boolean(stop.at) && stop.at <= moment.now;
  reveal({ "has-stop": stop.at, "no-stop": !stop.at, "last-hands": isDue(stop) });
  if (stop.at) show({ stop: written(stop, moment.now) });
  one(".stop__words").classList.toggle("is-near", stop.stage > 0 && !hasCome);
  const { classList } = one(".face");
  if (classList.contains("is-stopped") === hasCome) return;
  classList.toggle("is-stopped");
  fitAll();
}

export const setUp = () => onTick(draw);
