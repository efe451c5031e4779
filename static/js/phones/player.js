// What a guest's screen gains once its phone checks in.

import { recognise } from "../floor/guest.js";
import { setUpCount } from "./count.js";
import { setUpCard } from "./player/card.js";
import { whenMeChanges } from "./player/me.js";

setUpCount();
whenMeChanges(({ player }) => recognise(player));
setUpCard();
