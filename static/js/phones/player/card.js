// A player's own card and its dialogs.

import { setUpCheckIn } from "./check_in.js";
import { followMe } from "./me.js";
import { setUpNight } from "./night.js";
import { setUpRequests } from "./requests.js";
import { setUpVote } from "./vote.js";

export function setUpCard() {
  setUpCheckIn();
  setUpNight();
  setUpRequests();
  setUpVote();
  followMe();
}
