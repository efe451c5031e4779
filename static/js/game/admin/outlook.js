// Will we finish on time? The answer, and the offer to adjust the blinds when it is no.
// With nothing left to play for, the offer is to end the game.

import { one, reveal, show } from "../../dom.js";
import { isOnSale } from "../../floor/admin/counters.js";
import { bringIntoView } from "../../floor/admin/news.js";
import { gettext } from "../../words.js";
import { finishAt } from "../countdown.js";
import { onTick } from "../store.js";
import { beforeCommand } from "./controls.js";
import { forecastText } from "./forecast.js";
import { sendPreviewed } from "./preview.js";

export function setUpOutlook() {
  beforeCommand("replan", async (command) => {
    await sendPreviewed(command, "preview", { label: gettext("Adjust the blinds") });
    return null;
  });
  const bar = one('[data-when="decided"]');
  onTick((moment) => {
    const { status, counters, deal, stop, planned_end } = moment.game;
    const oneLeft = counters.players_left === 1 && counters.people > 1;
    const decided = oneLeft || (deal && !Number(deal.left_to_play_for));
    const playing = status !== "finished";
    const isNews = playing && decided && bar.hidden;
    // Once the stop has passed, there is no end left to be on time for.
    const isPastStop = stop && planned_end <= moment.now;
    reveal({ decided: playing && decided, undecided: playing && !decided && !isPastStop });
    reveal({ "one-left": oneLeft, "several-left": !oneLeft });
    if (isNews) bringIntoView(bar);
    const { overruns } = finishAt(moment);
    // The add-on has the room on a phone, and changes the chips that the blinds would be fitted to.
    const canWait = decided || !playing || isPastStop || isOnSale("addon", moment);
    reveal({ late: overruns && !canWait, "on-time": !overruns });
    if (decided || !playing) return;
    show({ forecast: forecastText(moment) });
  });
}
