import { input, one, reveal } from "../dom.js";
import { may } from "../game/admin/rights.js";
import { requestAsAdmin } from "../game/admin/signed_in.js";
import { showFormErrors } from "../game/errors.js";
import { subscribe } from "../game/store.js";
import { selectTab } from "../game/tabs.js";
import { setUpSales } from "./admin/charges.js";
import { setUpCorrections } from "./admin/corrections.js";
import { setUpCounters } from "./admin/counters.js";
import { setUpEntry } from "./admin/entry.js";
import { setUpFacts } from "./admin/facts.js";
import { setUpPlayer } from "./admin/player.js";
import { setUpSeats } from "./admin/seats.js";
import { setUpStaffDetails } from "./admin/staff_details.js";
import { setUpWaiting } from "./admin/waiting.js";
import { followNames } from "./names_read.js";

/** Adding names, with the server's reading of them shown first. */
function setUpNames() {
  const form = /** @type {HTMLFormElement} */ (one("#names form"));
  const showReading = followNames(one("#names-read"), [input("#new-names")], requestAsAdmin);
  form.addEventListener("input", () => showFormErrors(form, {}));
  // A list that was closed by mistake is still there next time, and is read against the roster then.
  one("#names").addEventListener("opening", () => input("#new-names").value && showReading());
  form.addEventListener("sent", () => {
    form.reset();
    one("#names-read").textContent = "";
  });
}

function setUpNote() {
  const form = /** @type {HTMLFormElement} */ (one("#note form"));
  form.addEventListener("sent", () => form.reset());
}

/** @param {Moment} moment */
function draw({ game }) {
  const offersSeats = game.players && !game.finished_at;
  if (!offersSeats && !one("#seats").hidden) selectTab(one("#players-tab"));
  reveal({
    "has-players": game.players,
    "no-players": !game.players,
    "offers-seats": offersSeats,
    "has-results": game.players && game.finished_at,
    "no-results": !(game.players && game.finished_at),
  });
}

export function setUpFloor() {
  subscribe(draw);
  setUpStaffDetails();
  setUpCorrections();
  setUpCounters();
  setUpSales();
  setUpEntry();
  if (may("amend")) setUpFacts();
  setUpNames();
  setUpNote();
  setUpPlayer();
  setUpSeats();
  setUpWaiting();
}
