import { fill, gettext } from "../../words.js";
import { finishAt, stopIn } from "../countdown.js";
import { dated, timeOfDay } from "../format.js";

/** The range of the finish, beside the planned end or as far as the stop. @param {Moment} moment */
export function forecastText(moment) {
  const { early, late, planned, rough } = finishAt(moment);
  const stop = stopIn(moment.game, moment.now);
  let text = rough
    ? gettext("A rough guess: over between %(early)s and %(late)s. Planned end %(end)s.")
    : gettext("Likely over between %(early)s and %(late)s. Planned end %(end)s.");
  if (late > stop) text = gettext("Likely over between %(early)s and the stop at %(end)s.");
  if (early >= stop) text = gettext("Likely to go on until the stop at %(end)s.");
  return fill(text, {
    early: timeOfDay(early),
    late: timeOfDay(late),
    end: dated(planned, moment.now),
  });
}
