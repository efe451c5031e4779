// Viewers fetch code only for a game that needs it, such as the floor's for one that has players.
// Chromium 68 has import(), although it became standard only in ES2020.

import { watch } from "../game/store.js";

/** @type {Record<string, number>} */
const failures = {};

/**
 * A browser remembers a module that failed to load, so each try after that has its own address.
 * @param {string} path under static/js
 */
export function load(path) {
  return import(`../${path}.js${failures[path] ? `?try=${failures[path]}` : ""}`).catch((error) => {
    failures[path] = (failures[path] || 0) + 1;
    // For another release's module the server sends a script that reloads, and exports nothing.
    if (error instanceof SyntaxError) window.dispatchEvent(new Event("outdated"));
    throw error;
  });
}

/**
 * @param {(game: Snapshot) => unknown} isNeeded
 * @param {string} path of a module, under static/js
 * @param {string} [setUp] the function of its own to call
 */
export function loadWhenNeeded(isNeeded, path, setUp = "setUp") {
  let isAskedFor = false;
  watch(
    ({ game, row }) => `${game.version} ${game.side_version} ${row}`,
    ({ game }) => {
      if (isAskedFor || !isNeeded(game)) return;
      isAskedFor = true;
      load(path).then(
        (module) => setUp in module && module[setUp](),
        () => (isAskedFor = false),
      );
    },
  );
}
