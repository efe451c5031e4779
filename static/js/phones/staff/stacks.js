// Staff typing in anyone's chip count.

import { onClick } from "../../dom.js";
import { pick } from "../../floor/picker.js";
import { byName, nameOf, playerWithId, stillIn } from "../../floor/players.js";
import { showErrors } from "../../game/admin/notice.js";
import { errorsIn } from "../../game/errors.js";
import { number } from "../../game/format.js";
import { current } from "../../game/store.js";
import { fill, gettext } from "../../words.js";
import { asStaff, isDone } from "../api.js";
import { askForCount } from "../count.js";
import { oneAtATime } from "../taps.js";
import { ageOf } from "../wording.js";

/** @param {number} player */
function countFor(player) {
  const title = fill(gettext("Chips of %(name)s"), {
    name: nameOf(playerWithId(current().game, player)),
  });
  return askForCount(title, (count) => asStaff("POST", "stacks", { ...count, player }));
}

/** @param {{stacks: Counted[], doubtful?: Counted[], total: number, chips_in_play: number}} counted */
function choosePlayer({ stacks, doubtful = [], total, chips_in_play: inPlay }) {
  const { game, now } = current();
  const choices = byName(stillIn(game)).map((player) => {
    const [count, doubted] = [stacks, doubtful].map((counts) =>
      counts.find((one) => one.player === player.id),
    );
    let note = count ? `${number(count.chips)} · ${ageOf(count.at, now)}` : "";
    if (doubted) note = `${number(doubted.chips)} · ${gettext("to be checked")}`;
    return { value: player.id, label: nameOf(player), note, quiet: Boolean(count) };
  });
  const figures = { total: number(total), chips: number(inPlay) };
  const hint = fill(gettext("Counted: %(total)s of the %(chips)s chips in play."), figures);
  return pick({ title: gettext("Whose chips?"), hint, choices });
}

/** Back to the list after each count, for going round a table. */
async function countInTurn() {
  for (;;) {
    const answer = await asStaff("GET", "stacks");
    if (!isDone(answer)) return showErrors(errorsIn(answer));
    const chosen = await choosePlayer(answer.json);
    if (!chosen || !(await countFor(chosen.values[0]))) return;
  }
}

export function setUpStacks() {
  onClick("[data-count-in-turn]", (button) => oneAtATime(button, countInTurn));
}
