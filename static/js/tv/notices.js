// The host's message, a called clock and the house rules, on the TV and on phones.

import { byId, fitAll, reveal, show } from "../dom.js";
import { watch } from "../game/store.js";
import { followCall, secondsToAct } from "./call.js";

const LONG = 60;
// A phone that wakes up later than this shows the message in silence.
const FRESH_MS = 15 * 1000;

/** @param {Moment} moment */
function messageAt({ game: { screen }, now }) {
  const isOver =
    screen.message_minutes && now >= Number(screen.message_at) + screen.message_minutes * 60000;
  return isOver ? "" : screen.message;
}

/** @param {(words: string) => void} say */
function followMessage(say) {
  const box = byId("message");
  // What the page came with is no news.
  let heardAt = JSON.parse(String(byId("snapshot").textContent)).screen.message_at;
  watch(
    (moment) => `${moment.game.screen.message_at} ${messageAt(moment)}`,
    (moment) => {
      const [message, at] = [messageAt(moment), moment.game.screen.message_at];
      show({ message });
      reveal({ "has-message": message });
      box.hidden = !message;
      box.classList.toggle("message--long", message.length > LONG);
      if (message && at !== heardAt && moment.now - Number(at) < FRESH_MS) say(message);
      heardAt = at;
    },
  );
}

/** @param {(words: string) => void} announce */
export function setUpNotices(announce) {
  /** @param {string} words */
  function say(words) {
    show({ announcement: words });
    // Some voices take what is between angle brackets for markup, and obey or drop it.
    announce(words.replace(/[<>]/g, " "));
  }
  followMessage(say);
  followCall(say);
  watch(
    (moment) => Boolean(messageAt(moment)) || secondsToAct(moment) !== null,
    (moment) => {
      byId("notices").hidden = !messageAt(moment) && secondsToAct(moment) === null;
      fitAll();
    },
  );
  watch(
    ({ game }) => game.screen.rules,
    ({ game }) => {
      show({ rules: game.screen.rules });
      reveal({ "has-rules": game.screen.rules });
    },
  );
}
