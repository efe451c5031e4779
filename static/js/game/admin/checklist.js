// What the host checks before the clock starts.

import { all, one, reveal, show } from "../../dom.js";
import { accountOf, freshAccounts, whenPlayersChange } from "../../floor/admin/staff_details.js";
import { pick, playerChoice } from "../../floor/picker.js";
import { byName, nameOf, playersOf } from "../../floor/players.js";
import { fill, gettext, ngettext } from "../../words.js";
import { levelFrom } from "../countdown.js";
import { shieldOnArrival } from "../double_taps.js";
import { blinds, money, number } from "../format.js";
import { current } from "../store.js";
import { present } from "../wording.js";
import { beforeCommand } from "./controls.js";

const MOST_NAMED = 10;

/** @param {Player} player */
const hasBonus = ({ id }) => Boolean((accountOf(id) || { bonuses: 0 }).bonuses);

/** Planned players who never got a name may never have come. @param {Snapshot} game */
function drawUnnamed(game) {
  const count = playersOf(game).filter(({ name, place }) => !name && !place).length;
  const entries = game.counters.entries - count;
  const text = ngettext("%(count)s entry has no name.", "%(count)s entries have no name.", count);
  reveal({ "has-unnamed": count && entries >= 2 });
  show({ unnamed: fill(text, { count }) });
  for (const button of all("#drop-unnamed")) button.dataset.fields = JSON.stringify({ entries });
}

function draw() {
  const { game, row } = current();
  reveal({ "can-start": game.status === "ready" && game.counters.people > 1 });
  if (game.status !== "ready") return;
  const { entries, bonuses, prize_pool: pool } = game.counters;
  const players = ngettext("%(count)s player", "%(count)s players", entries);
  const more = ngettext(
    "%(count)s player gets %(chips)s more",
    "%(count)s players get %(chips)s more",
    bonuses,
  );
  const lucky = byName(playersOf(game).filter(hasBonus));
  show({
    field: present([
      fill(players, { count: number(entries) }),
      Number(pool) > 0 &&
        fill(gettext("%(amount)s in prizes"), { amount: money(pool, game.currency) }),
    ]).join(" · "),
    bonuses: fill(more, { count: number(bonuses), chips: number(game.terms.bonus_chips) }),
    "bonus-names": lucky.length > MOST_NAMED ? "" : lucky.map(nameOf).join(", "),
    "first-blinds": blinds(levelFrom(game.rows, row)),
  });
  drawUnnamed(game);
  reveal({ "too-few": entries < 2 });
}

/** @param {Command} command */
async function chooseBonuses(command) {
  await freshAccounts();
  const answer = await pick({
    title: gettext("Who gets the bonus?"),
    choices: byName(playersOf(current().game)).map((player) => ({
      ...playerChoice(player),
      chosen: hasBonus(player),
    })),
    several: {
      hint: gettext("Tap a name to give the bonus, or to take it away."),
      ends: [gettext("Save")],
      anyNumber: true,
    },
  });
  return answer && { ...command, bonus_for: answer.values };
}

export function setUpChecklist() {
  whenPlayersChange(draw);
  beforeCommand("correct", (command) => (command.bonus_for ? chooseBonuses(command) : command));
  const start = one("#start");
  shieldOnArrival(start);
  // The button that takes its place takes its focus too.
  start.addEventListener("sent", () => {
    window.scrollTo(0, 0);
    one("#play").focus({ preventScroll: true });
  });
}
