// The strip for a stream. It is silent, and leaves the picture clear once the game has gone.

import { one, reveal } from "../dom.js";
import { loadWhenNeeded } from "../floor/loader.js";
import { connect } from "../game/connection.js";
import { setUpFace } from "../game/face.js";
import { watch } from "../game/store.js";
import { followCall } from "./call.js";
import { followLook } from "./look.js";

document.documentElement.classList.add("scripted");
setUpFace();
loadWhenNeeded(({ stop }) => stop, "ending/stop");
followLook();
followCall(() => {});
watch(
  ({ link }) => link,
  ({ link }) => {
    one("#screen").dataset.link = link;
    reveal({ "not-gone": link !== "gone" });
  },
);
connect();
