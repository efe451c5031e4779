// The places and the money that a count would give, as the server has worked them out.

import { element, one, setChildren } from "../dom.js";
import { playersOf } from "../floor/players.js";
import { number } from "../game/format.js";
import { resultLine } from "../game/prizes.js";
import { fill, gettext } from "../words.js";

/** @typedef {{player: number, chips: number}} Stack */

const NO_PRIZE = { prize: "", bounties: "", item: "", tied_for: [] };

/**
 * @param {Snapshot} after
 * @param {Stack[]} stacks
 */
export function drawCountPreview(after, stacks) {
  const counted = new Map(stacks.map((stack) => [stack.player, stack]));
  const paid = after.results || [];
  const unpaid = playersOf(after)
    .filter(({ id }) => counted.has(id) && !paid.some((result) => result.id === id))
    .map((player) => ({ ...player, ...NO_PRIZE, number: player.id, place: Number(player.place) }));

  const lines = [...paid, ...unpaid]
    .sort((a, b) => a.place - b.place)
    .map((result) => {
      const stack = counted.get(result.id);
      const line = resultLine(result, after);
      if (stack)
        line.children[1].append(
          element("small", "", fill(gettext("Chips: %(chips)s"), { chips: number(stack.chips) })),
        );
      return line;
    });
  setChildren(one("#count-preview tbody"), lines);
}
