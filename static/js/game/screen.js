// What the admin, guest and TV screens have in common.

import { one, reveal, show } from "../dom.js";
import { load, loadWhenNeeded } from "../floor/loader.js";
import { rememberGame } from "../storage.js";
import { gettext } from "../words.js";
import { setUpAnnouncer } from "./announcer.js";
import { connect } from "./connection.js";
import { hasStopped } from "./countdown.js";
import { setUpFullScreen, setUpKeys, setUpWakeLock, showSignsOfLife } from "./device.js";
import { closeAllDialogs, setUpDialogs } from "./dialogs.js";
import { guardAgainstDoubleTaps } from "./double_taps.js";
import { setUpFace } from "./face.js";
import { setUpLevels } from "./levels.js";
import { setUpPrizes } from "./prizes.js";
import { setUpShare } from "./share.js";
import { current, watch } from "./store.js";
import { setUpTabs } from "./tabs.js";

/** @param {Moment} moment */
function offlineWords({ game, link, now }) {
  if (link !== "offline") return "";
  return game.status === "running" && !hasStopped(game, now)
    ? gettext("Offline. The clock is still counting, and will reconnect by itself.")
    : gettext("Offline. This screen will reconnect by itself.");
}

/** @param {Moment} moment */
function drawLink({ link }) {
  const labels = {
    connecting: gettext("Connecting"),
    live: gettext("Live"),
    polling: gettext("Live"),
    offline: gettext("Offline"),
    gone: "",
  };
  one("#screen").dataset.link = link;
  show({ link: labels[link] });
  reveal({ gone: link === "gone", "not-gone": link !== "gone" });
  if (link === "gone") closeAllDialogs();
}

export function startScreen() {
  document.documentElement.classList.add("scripted");
  guardAgainstDoubleTaps();
  setUpDialogs();
  setUpTabs();
  setUpKeys();
  setUpFace();
  setUpLevels();
  setUpPrizes();
  one("#deal").addEventListener("opening", () =>
    load("game/deal").then(
      (deal) => deal.showCalculator && deal.showCalculator(),
      () => {}, // The next opening tries again.
    ),
  );
  setUpAnnouncer();
  setUpFullScreen();
  setUpWakeLock();
  watch(({ link }) => link, drawLink);
  watch(
    ({ game }) => game.name,
    ({ game }) => show({ "game-name": game.name || gettext("Poker night") }),
  );
  watch(offlineWords, (moment) => show({ offline: offlineWords(moment) }));
  setUpShare();
  rememberGame(current().game);
  loadWhenNeeded(({ stop }) => stop, "ending/stop");
  loadWhenNeeded(({ stop }) => stop, "ending/warnings");
  // The TV draws these in its own way.
  if (one("#screen").dataset.screen !== "tv") {
    loadWhenNeeded(
      ({ screen }) => screen.message || screen.countdown_seconds || screen.rules,
      "tv/phone",
    );
  }
  showSignsOfLife();
  connect();
}
