// The guest's screen in a game whose players use their phones.

import { onClick, one, reveal, show } from "../dom.js";
import { load, loadWhenNeeded } from "../floor/loader.js";
import { openDialog } from "../game/dialogs.js";
import { current, watch } from "../game/store.js";
import { ownSeatKey, remember } from "../storage.js";
import { gettext } from "../words.js";
import { cancelledDeal, offerNews } from "./wording.js";

/** The page brings the player's own code for a phone with a pass. Others fetch it to check in. */
let playersCode = one("#night").hasAttribute("data-has-pass") ? Promise.resolve() : null;

/** Only a fresh page asks again for a part that failed to load. */
function reportFailure() {
  playersCode = null;
  if (current().link !== "offline") return location.reload();
  show({ "my-error": gettext("The server did not answer. Try again.") });
}

function checkIn() {
  show({ "my-error": "" });
  playersCode = playersCode || load("phones/player");
  playersCode.then(() => openDialog("check-in"), reportFailure);
}

/** A phone may have been in a pocket for long. @param {Moment} moment */
const newsAt = (moment) => offerNews(moment) || cancelledDeal(moment.game);

loadWhenNeeded(({ players }) => players, "floor/guest", "setUpFloor");
loadWhenNeeded(({ leaders }) => leaders.length, "phones/leaders", "setUpLeaders");
watch(newsAt, (moment) => {
  const news = { "offer-news": newsAt(moment) };
  reveal(news);
  show(news);
});
onClick("[data-check-in]", checkIn);
if (!playersCode) {
  remember(ownSeatKey(current().game.code), null);
  reveal({ "not-checked-in": true });
}
