// The hard stop, aloud and to screen readers: two warnings, and the last hands.

import { show } from "../dom.js";
import { announce, waitsForTap } from "../game/announcer.js";
import { onTick } from "../game/store.js";
import { inDoubt } from "../game/time.js";
import { fill, gettext, ngettext } from "../words.js";
import { NO_STOP, isDue, isNews, stopAt } from "./stages.js";

/** @typedef {import("./stages.js").Stage} Stage */

/** With the time that is really left, for a screen that comes to it late. @type {(stop: Stage, now: number) => string} */
function spoken(stop, now) {
  if (isDue(stop)) return gettext("Last three hands. Then count your chips.");
  const minutes = Math.ceil((stop.at - now) / 60000);
  return fill(
    ngettext("We stop in %(minutes)s minute.", "We stop in %(minutes)s minutes.", minutes),
    { minutes },
  );
}

/** @param {(words: string) => void} say is given each stage once, or the latest of those that it missed */
function teller(say) {
  let said = NO_STOP;
  return (/** @type {Stage} */ stop, /** @type {number} */ now) => {
    if (!isNews(said, stop)) return;
    said = stop;
    if (stop.stage) say(spoken(stop, now));
  };
}

export function setUp() {
  const tellReader = teller((announcement) => show({ announcement }));
  const tellRoom = teller(announce);
  onTick((moment) => {
    if (inDoubt() || moment.link === "gone") return;
    const stop = stopAt(moment);
    tellReader(stop, moment.now);
    if (!waitsForTap()) tellRoom(stop, moment.now);
  });
}
