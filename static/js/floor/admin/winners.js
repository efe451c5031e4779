// Who knocked a player out, in a game that has bounties or keeps count.

import { current } from "../../game/store.js";
import { fill, gettext } from "../../words.js";
import { pick, playerChoice } from "../picker.js";
import { byName, nameOf, stillIn } from "../players.js";

/** @param {Snapshot} game */
export const creditsKnockouts = ({ terms }) =>
  Boolean(Number(terms.bounty)) || terms.credit_knockouts;

/**
 * @param {Player[]} losers
 * @param {Player[]} candidates
 * @param {string} [nobody] the label of the button that credits no one
 * @returns {Promise<number[] | null>}
 */
export async function chooseWinners(losers, candidates, nobody) {
  const hasBounty = Number(current().game.terms.bounty);
  const answer = await pick({
    title: hasBounty ? gettext("Who won the bounty?") : gettext("Who won the hand?"),
    hint: fill(gettext("For knocking out %(names)s"), { names: losers.map(nameOf).join(", ") }),
    choices: candidates.map(playerChoice),
    several: {
      label: gettext("Several winners"),
      hint: gettext("Tap each winner."),
      ends: [hasBounty ? gettext("Split the bounty") : gettext("Share the knock-out")],
    },
    nobody: nobody || (hasBounty ? gettext("Nobody") : gettext("Skip")),
  });
  return answer && answer.values;
}

/**
 * The command with its winners.
 * @param {Command} command
 * @param {unknown[]} ids the players who lost their chips
 * @returns {Promise<Command | null>}
 */
export const withWinners = (command, ids) =>
  withWinnersOver(
    command,
    stillIn(current().game).filter(({ id }) => ids.includes(id)),
  );

/**
 * @param {Command} command
 * @param {Player[]} losers
 * @returns {Promise<Command | null>}
 */
export async function withWinnersOver(command, losers) {
  const { game } = current();
  const others = byName(stillIn(game).filter((player) => !losers.includes(player)));
  if (!creditsKnockouts(game) || !losers.length) return command;
  if (others.length < 2) return { ...command, by: others.map(({ id }) => id) };
  const neighbours = others.filter(({ table }) => table === losers[0].table);
  const by = await chooseWinners(losers, [
    ...neighbours,
    ...others.filter((player) => !neighbours.includes(player)),
  ]);
  return by && { ...command, by };
}
