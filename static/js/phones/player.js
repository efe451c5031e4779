// What a guest's screen gains once its phone checks in.

import { recognise } from "../floor/guest.js";
import { setUpCount } from "./count.js";
import { setUpCheckIn } from "./player/check_in.js";
import { followMe, whenMeChanges } from "./player/me.js";
import { setUpNight } from "./player/night.js";
import { setUpRequests } from "./player/requests.js";
import { setUpVote } from "./player/vote.js";

setUpCheckIn();
setUpCount();
setUpNight();
setUpRequests();
setUpVote();
whenMeChanges(({ player }) => recognise(player));
followMe();
