// What the TV and its preview show around the clock.

import { all, one, reveal, show } from "../dom.js";
import { timeLeft } from "../game/format.js";
import { onTick, subscribe, watch } from "../game/store.js";
import { offerNews } from "../phones/wording.js";
import { followLook } from "./look.js";
import { setUpNotices } from "./notices.js";
import { followParts } from "./parts.js";

/** @param {Moment} moment */
function drawMargins({ game, row }) {
  for (const chip of all("[data-chip]")) {
    const up = game.colour_ups.find(({ value }) => value === Number(chip.dataset.chip));
    chip.hidden = Boolean(up && up.row < row);
    chip.classList.toggle("chip--leaving", Boolean(up && up.row === row));
  }
  one(".podium").classList.toggle(
    "podium--wordy",
    Boolean(game.deal) || game.prize_items.some(Boolean),
  );
  reveal({ "sold-addons": game.counters.addons });
}

/** @param {Moment} moment */
function drawStart({ game, now }) {
  const wait = Number(one("main").dataset.startsAt) - now;
  const isSoon = wait > 0 && wait <= Number(one(".join__start").dataset.withinMs);
  reveal({ "starts-soon": game.status === "ready" && isSoon });
  if (isSoon) show({ "starts-in": timeLeft(wait) });
}

/** Other panels and the seats take the place of theirs. @param {Moment} moment */
function keepPlayersInView({ game }) {
  reveal({ "players-aside": !game.finished_at && !one('[data-panel="counters"]').offsetParent });
}

/** In place of the chips, for which there is no room beside it. @param {Moment} moment */
function drawOffer(moment) {
  const offer = offerNews(moment);
  show({ offer });
  reveal({ "no-offer": !offer });
}

/**
 * @param {string} partsUrl ends in a query, or in the question mark of an empty one
 * @param {(words: string) => void} say
 */
export function setUpTv(partsUrl, say) {
  subscribe(drawMargins);
  onTick(drawStart);
  onTick(keepPlayersInView);
  watch(offerNews, drawOffer);
  followLook();
  followParts(partsUrl);
  setUpNotices(say);
}
