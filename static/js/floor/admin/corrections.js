// The corrections that need one more answer.

import { beforeCommand } from "../../game/admin/controls.js";
import { current } from "../../game/store.js";
import { fill, gettext } from "../../words.js";
import { pick, playerChoice } from "../picker.js";
import {
  byName,
  bySeat,
  nameOf,
  playersOf,
  playersOut,
  playerWithId,
  stillIn,
} from "../players.js";
import { chooseWinners } from "./winners.js";

/** @param {Player} player */
async function choosePlace(player) {
  const { game } = current();
  const out = playersOut(game);
  // By position, since the lower places of a tie are nobody's own.
  const best = game.counters.people - out.length + 1;
  const choices = out.map((holder, index) => ({
    value: best + index,
    label: fill(gettext("Place %(place)s"), { place: best + index }),
    note: nameOf(holder),
    quiet: holder.id === player.id,
  }));
  const answer = await pick({
    title: fill(gettext("Where did %(name)s finish?"), { name: nameOf(player) }),
    hint: gettext("The players in between move by one place."),
    choices,
  });
  return answer && { place: answer.values[0] };
}

/** A button that names the `loser` asks who won. @param {Command} command */
async function chooseWinnersAgain({ loser, ...command }) {
  if (!loser) return command;
  const { game } = current();
  const others = [...byName(stillIn(game)), ...playersOut(game)].filter(({ id }) => id !== loser);
  const by = await chooseWinners([playerWithId(game, Number(loser))], others, gettext("Nobody"));
  return by && { ...command, by };
}

/** @param {Player} player */
async function chooseOtherSeat(player) {
  const others = bySeat(stillIn(current().game)).filter(
    ({ id, table }) => table && id !== player.id,
  );
  const title = fill(gettext("Who changes seats with %(name)s?"), { name: nameOf(player) });
  const answer = await pick({ title, choices: others.map(playerChoice) });
  return answer && { player: undefined, players: [player.id, answer.values[0]] };
}

export function setUpCorrections() {
  beforeCommand("amend", chooseWinnersAgain);
  const questions = { set_place: choosePlace, swap: chooseOtherSeat };
  for (const [type, question] of Object.entries(questions)) {
    beforeCommand(type, async (command) => {
      const player = playersOf(current().game).find(({ id }) => id === command.player);
      const fields = player && (await question(player));
      return fields ? { ...command, ...fields } : null;
    });
  }
}
