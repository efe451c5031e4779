// Will we finish on time? The answer, and the offer to re-fit when it is no.
// With nothing left to play for, the offer is to end the game.

import { one, reveal, show } from "../../dom.js";
import { bringIntoView } from "../../floor/admin/news.js";
import { finishAt } from "../countdown.js";
import { onTick } from "../store.js";
import { beforeCommand } from "./controls.js";
import { forecastText } from "./forecast.js";
import { previewed } from "./preview.js";

export function setUpOutlook() {
  beforeCommand("replan", (command) => previewed(command, "preview"));
  const bar = one(".bar--winner");
  onTick((moment) => {
    const { status, counters, deal } = moment.game;
    const oneLeft = counters.players_left === 1;
    const decided = oneLeft || (deal && !Number(deal.left_to_play_for));
    const playing = status !== "finished";
    const isNews = playing && decided && bar.hidden;
    reveal({ decided: playing && decided, undecided: playing && !decided });
    reveal({ "one-left": oneLeft, "several-left": !oneLeft });
    if (isNews) bringIntoView(bar);
    if (decided || !playing) return;
    const { overruns } = finishAt(moment);
    reveal({ late: overruns, "on-time": !overruns });
    show({ forecast: forecastText(moment) });
  });
}
