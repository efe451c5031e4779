import { loadWhenNeeded } from "../floor/loader.js";
import { startScreen } from "./screen.js";
import { current, subscribe } from "./store.js";

/** @param {Moment} moment */
const usesPhones = ({ game }) => game.phones !== "off";

const isForPlayers = usesPhones(current());

startScreen();
// A page for players has parts and a script of its own, which bring the floor with them.
if (!isForPlayers) loadWhenNeeded(({ players }) => players, "floor/own_name");
subscribe((moment) => usesPhones(moment) === isForPlayers || location.reload());
