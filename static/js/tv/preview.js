// The TV inside the host's page. It is silent, and runs on from a snapshot with the host's draft.

import { setUpFace } from "../game/face.js";
import { setUpPrizes } from "../game/prizes.js";
import { setUpTv } from "./tv.js";

document.documentElement.classList.add("scripted");
setUpFace();
setUpPrizes();
setUpTv(`${location.pathname}?${location.search.slice(1)}`, () => {});
