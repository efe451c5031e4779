// How a game ends: on time, by a count, or by the admin's word.

import { input, onClick, one, reveal, show } from "../../dom.js";
import { setUpCount } from "../../ending/count.js";
import { isAllDealt, isContested, isDue, stopAt } from "../../ending/stages.js";
import { bringIntoView } from "../../floor/admin/news.js";
import { fill, gettext } from "../../words.js";
import { closeAllDialogs, openDialog } from "../dialogs.js";
import { money } from "../format.js";
import { current, onTick, watch } from "../store.js";
import { beforeCommand } from "./controls.js";
import { ask } from "./questions.js";

/** @param {Snapshot} game */
function withoutCount(game) {
  const { counters, deal, currency } = game;
  if (!deal) {
    const tie = gettext(
      "Without a count, the %(count)s players still in tie for first place and share the remaining prizes equally.",
    );
    return fill(tie, { count: counters.players_left });
  }
  if (isAllDealt(game)) return gettext("The players still in get what the deal gives them.");
  const split = gettext(
    "Without a count, the players still in get what the deal gives them, and share the %(amount)s left to play for equally.",
  );
  return fill(split, { amount: money(deal.left_to_play_for, currency) });
}

/** A count is offered first. The button that does without one is forced. @param {Command} command */
async function confirmFinish(command) {
  const { game } = current();
  if (isContested(game) && !command.force) {
    openDialog("count");
    return null;
  }
  const text = `${gettext("End the game and show the results on every screen? You can undo this.")}\n\n${withoutCount(game)}`;
  if (game.counters.players_left > 1 && !(await ask({ text, agreement: gettext("End the game") })))
    return null;
  closeAllDialogs();
  return { ...command, force: true };
}

/** Whether the stop belongs to another night. @param {Moment} moment */
const hasLapsed = (moment) =>
  Boolean(moment.game.stop) && !stopAt(moment).at && isContested(moment.game);

/** @param {Moment} moment */
function draw(moment) {
  const { game } = moment;
  const { ending } = game;
  const [stop, isOwn] = [stopAt(moment), !game.steerable];
  const isCountDue = isDue(stop);
  one("#screen").classList.toggle("is-counting", isCountDue);
  reveal({
    "count-due": isCountDue,
    "stop-lapsed": hasLapsed(moment),
    "all-dealt": isAllDealt(game) && game.counters.players_left > 1,
  });
  reveal({ steered: ending.keep_time && !isOwn, "not-steerable": ending.keep_time && isOwn });
  reveal({ "own-levels": isOwn, "planned-levels": !isOwn });
  show({ "without-count": withoutCount(game) });
}

function unfoldWhatIsOn() {
  const { keep_time, hard_stop } = current().game.ending;
  if (keep_time || hard_stop)
    /** @type {HTMLDetailsElement} */ (one("#ending-settings")).open = true;
}

function chooseStop() {
  openDialog("settings");
  one("#settings-clock-tab").click();
  input('#settings [name="end"]').select();
  input('#settings [name="end"]').focus();
}

export function setUpEnding() {
  onClick("#choose-stop", chooseStop);
  beforeCommand("finish", confirmFinish);
  one("#settings").addEventListener("opening", unfoldWhatIsOn);
  setUpCount();
  onTick(draw);
  // On a phone the question lies below the button that starts the clock.
  watch(
    (moment) => hasLapsed(moment) && moment.game.status === "running",
    (moment) => hasLapsed(moment) && bringIntoView(one('[data-when="stop-lapsed"]')),
  );
}
