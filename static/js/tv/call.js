// "Call the clock": a slow player's last seconds, while the level runs on.

import { byId, one, reveal, show } from "../dom.js";
import { onTick, refresh } from "../game/store.js";

const TIME_UP_SECONDS = 5;
const LAST_CALL_SECONDS = 10;

/** Below zero once time is up, and null when no clock is showing. @param {Moment} moment */
export function secondsToAct({ game: { screen }, now }) {
  if (screen.countdown_at === null) return null;
  const left = screen.countdown_seconds - Math.floor(Math.max(0, now - screen.countdown_at) / 1000);
  return left > -TIME_UP_SECONDS ? left : null;
}

/** @param {(words: string) => void} say */
export function followCall(say) {
  const call = byId("call");
  let [said, nextSecond] = ["", 0];
  onTick((moment) => {
    const left = secondsToAct(moment);
    const { countdown_at: at, countdown_seconds: seconds } = moment.game.screen;
    call.hidden = left === null;
    reveal({ "is-called": left !== null });
    clearTimeout(nextSecond);
    if (left === null) return;
    // Its seconds do not turn with the level's.
    nextSecond = setTimeout(refresh, 1002 - (Math.max(0, moment.now - Number(at)) % 1000));
    reveal({ "time-to-act": left > 0, "time-up": left <= 0 });
    show({ "to-act": String(Math.max(0, left)) });
    const calls = [
      { from: seconds, words: `${call.dataset.called} ${seconds}` },
      { from: LAST_CALL_SECONDS, words: String(LAST_CALL_SECONDS) },
      { from: 0, words: String(one('[data-when="time-up"]', call).textContent) },
    ];
    const due = calls.find(({ from }) => from - 3 < left && left <= from);
    if (!due || said === `${at} ${due.from}`) return;
    said = `${at} ${due.from}`;
    say(due.words);
  });
}
