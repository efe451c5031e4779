// What each player of a final starts with, until the clock starts.

import { element, one, reveal, setChildren } from "../dom.js";
import { number } from "../game/format.js";
import { watch } from "../game/store.js";
import { nameOf, playerWithId } from "./players.js";

/** @param {Moment} moment */
function draw({ game }) {
  const lines = (game.starting_stacks || []).map(({ player, chips }) =>
    element(
      "li",
      "",
      element("bdi", "", nameOf(playerWithId(game, player))),
      element("b", "", number(chips)),
    ),
  );
  reveal({ "has-starting-stacks": lines.length });
  setChildren(one("#starting-stacks"), lines);
}

watch(({ game }) => `${game.version}`, draw);
