// The start page shows the names as the server reads them.

import { input, one, reveal } from "../dom.js";
import { followNames } from "../floor/names_read.js";
import { shieldOnArrival } from "../game/double_taps.js";
import { request } from "../game/http.js";
import "../language_change.js";
import "./one_press.js";

shieldOnArrival(one(".last-step button"));

const reading = one("#names-read");
const fields = ["names", "only_named", "csrfmiddlewaretoken"].map((name) =>
  input(`#start [name="${name}"]`),
);
const showReading = followNames(reading, fields, request);

reading.addEventListener("shown", () =>
  reveal({ "too-few-names": reading.querySelector("[data-too-few]") }),
);
if (fields[0].value && !fields[0].matches('[aria-invalid="true"]')) showReading();

// Levels that are too long for the address are in this page alone.
if (document.querySelector('#start [name="rows"]')) {
  let isSent = false;
  one("#start").addEventListener("submit", () => (isSent = true));
  addEventListener("beforeunload", (event) => isSent || event.preventDefault());
}
