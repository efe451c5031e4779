// What players' and helpers' phones add to the admin's screen.

import { reveal } from "../dom.js";
import { may } from "../game/admin/rights.js";
import { subscribe } from "../game/store.js";
import { setUpCount } from "./count.js";
import { setUpLeaders } from "./leaders.js";
import { setUpCards } from "./staff/cards.js";
import { setUpOffer } from "./staff/offer.js";
import { setUpPasses } from "./staff/passes.js";
import { setUpStacks } from "./staff/stacks.js";

export function setUpPhones() {
  subscribe(({ game }) => reveal({ "uses-phones": game.phones !== "off" }));
  setUpCards();
  setUpCount();
  setUpLeaders();
  setUpOffer();
  setUpStacks();
  if (may("manage")) setUpPasses();
}
