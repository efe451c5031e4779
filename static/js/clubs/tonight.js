// Tonight's game: this device's time zone, and how many are ticked.

import { all, byId, input } from "../dom.js";
import "../language_change.js";

function summarise() {
  const ticked = all(".ticks input:checked").length;
  byId("ticked").textContent = ticked ? `${byId("ticked").dataset.words} ${ticked}` : "";
}

input("#id_tz").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
byId("tonight").addEventListener("change", summarise);
// Going back restores the ticks after the script has run.
addEventListener("pageshow", summarise);
