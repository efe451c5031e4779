// In a game with no checking in, a guest says who they are.

import { onClick } from "../dom.js";
import { current } from "../game/store.js";
import { gettext } from "../words.js";
import { isKnown, setUpFloor, settle } from "./guest.js";
import { pick, playerChoice } from "./picker.js";
import { byName, everyoneOf } from "./players.js";

async function chooseName() {
  const answer = await pick({
    title: gettext("Which one is you?"),
    hint: gettext("Your choice stays on this phone."),
    choices: byName(everyoneOf(current().game).filter(({ name }) => name)).map(playerChoice),
    nobody: isKnown() ? gettext("None of them") : undefined,
  });
  if (answer) settle(everyoneOf(current().game).find(({ id }) => id === answer.values[0]));
}

export function setUp() {
  onClick("[data-choose-name]", chooseName);
  setUpFloor();
}
