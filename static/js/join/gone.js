// A game that has gone leaves the list of recent games.

import { forgetGame } from "../storage.js";

const notice = document.querySelector("[data-gone]");
if (notice) forgetGame(notice.getAttribute("data-gone") || "");
