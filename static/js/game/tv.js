import { all, one } from "../dom.js";
import { loadWhenNeeded } from "../floor/loader.js";
import { setUpTv } from "../tv/tv.js";
import { announce } from "./announcer.js";
import { startScreen } from "./screen.js";
import { current, watch } from "./store.js";

const IDLE_MS = 4000;
const RESULTS_PAGE_MS = 10 * 1000;

function hideControlsWhenIdle() {
  let timer = 0;
  const wake = () => {
    document.body.classList.remove("is-idle");
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (document.querySelector("dialog[open]")) wake();
      else document.body.classList.add("is-idle");
    }, IDLE_MS);
  };
  for (const type of ["mousemove", "touchstart", "click", "keydown", "focusin"]) {
    document.addEventListener(type, wake);
  }
  wake();
}

/** Nobody scrolls a TV, so places that do not fit come round in turn, unless someone is using it. */
function turnResults() {
  const places = one(".results__places");
  if (!document.body.classList.contains("is-idle")) return;
  const frame = places.getBoundingClientRect();
  const next = all(".results__places tbody tr")
    .map((line) => line.getBoundingClientRect())
    .find((line) => line.top + line.height * 0.9 > frame.bottom);
  places.scrollTop = next ? places.scrollTop + next.top - frame.top : 0;
}

function turnResultsOnceFinished() {
  let timer = 0;
  watch(
    ({ game }) => game.status,
    ({ game }) => {
      clearInterval(timer);
      if (game.status === "finished") timer = setInterval(turnResults, RESULTS_PAGE_MS);
    },
  );
}

startScreen();
loadWhenNeeded(({ players }) => players, "floor/tv", "setUpFloor");
setUpTv(`/g/${current().game.code}/tv/parts?`, announce);
hideControlsWhenIdle();
turnResultsOnceFinished();
