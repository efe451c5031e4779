// What the admin's screen gains for a host or a helper who plays.

import { onClick } from "../../dom.js";
import { openDialog } from "../../game/dialogs.js";
import { setUpCard } from "../player/card.js";

setUpCard();
onClick("[data-check-in]", () => openDialog("check-in"));
if (new URLSearchParams(location.search).has("play")) {
  history.replaceState(null, "", location.pathname);
  openDialog("check-in");
}
