// The server draws the TV's panels, logo, arrivals and winners. This fetches them when they change.

import { all, byId, fitAll, one, setChildren } from "../dom.js";
import { fetchFragment } from "../fragments.js";
import { rowsTonight } from "../game/countdown.js";
import { request } from "../game/http.js";
import { current, onTick, refresh } from "../game/store.js";

const REST_MS = 500;
const RETRY_MS = 5000;

const main = one("main");
// The page's own scripts keep these current, so they only change places.
const livePanels = all('[data-panel="counters"], [data-panel="prizes"]');
/** @type {Record<string, string>} */
const drawn = {};

/** A break gives the panels the screen, unless the seats are up. */
export function arrange() {
  const { game, row } = current();
  const isBreak = game.rows[row].kind === "break" && game.status !== "finished";
  const isSpread = isBreak && main.dataset.sides !== "0" && byId("board").hidden;
  if (isSpread === main.classList.contains("spread")) return;
  main.classList.toggle("spread");
  fitAll();
}

/** @param {HTMLElement} fetched */
function draw(fetched) {
  Object.assign(main.dataset, fetched.dataset);
  const changed = all("[data-part]", fetched).filter(
    (part) => part.innerHTML !== drawn[String(part.dataset.part)],
  );
  for (const part of changed) {
    const name = String(part.dataset.part);
    const place = one(`[data-part="${name}"]`);
    drawn[name] = part.innerHTML;
    byId("resting").append(...livePanels.filter((panel) => place.contains(panel)));
    const liveOr = (/** @type {HTMLElement} */ child) =>
      livePanels.find((panel) => panel.dataset.panel === child.dataset.panel) || child;
    setChildren(place, /** @type {HTMLElement[]} */ (Array.from(part.children)).map(liveOr));
  }
  arrange();
  fitAll();
}

/**
 * @param {string} url
 * @returns {Promise<boolean>} whether it came
 */
async function fetchParts(url) {
  const { status, fragment } = await fetchFragment(url, {}, request);
  const fetched = status === 200 && fragment && one("main", fragment);
  if (fetched) draw(fetched);
  return Boolean(fetched);
}

/** @param {string} url */
export function followParts(url) {
  let [shown, isBusy] = ["", false];
  /** @param {Moment} moment */
  const turnAt = ({ now }) =>
    main.dataset.turnMs ? String(Math.floor(now / Number(main.dataset.turnMs))) : "";
  /** @param {Moment} moment */
  const dueAt = (moment) =>
    `${moment.game.version} ${moment.game.side_version} ${moment.row} ${rowsTonight(moment).length} ${turnAt(moment)}`;

  onTick(arrange);
  onTick(async (moment) => {
    const due = dueAt(moment);
    shown = shown || due;
    if (due === shown || isBusy || moment.link === "gone") return;
    isBusy = true;
    const came = await fetchParts(`${url}&turn=${turnAt(moment)}`);
    if (came) shown = due;
    // The clock runs on without the server, and would leave the coming levels behind.
    for (const levels of all('[data-panel="levels"]')) levels.hidden = !came;
    await new Promise((resolve) => setTimeout(resolve, came ? REST_MS : RETRY_MS));
    isBusy = false;
    refresh();
  });
}
