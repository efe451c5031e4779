// Follows the host's theme and accent, which come as a style sheet.

import { watch } from "../game/store.js";

/** @param {Moment} moment */
const addressOf = ({ game: { screen } }) =>
  screen.theme === "dark" && !screen.accent
    ? ""
    : `/look.css?theme=${screen.theme}&accent=${encodeURIComponent(screen.accent)}`;

export function followLook() {
  let sheet = document.getElementById("look");
  // The link is watched too, so a sheet that failed to load is asked for again on reconnecting.
  watch(
    (moment) => `${addressOf(moment)} ${moment.link}`,
    (moment) => {
      const [old, address] = [sheet, addressOf(moment)];
      if (address === (old ? old.getAttribute("href") : "")) return;
      const dropOld = () => old && old.remove();
      sheet = address ? document.createElement("link") : null;
      if (!sheet) return dropOld();
      const link = sheet;
      // The old colours stay until the new ones have come, so that the usual ones never flash up.
      link.onload = dropOld;
      link.onerror = () => {
        link.remove();
        if (sheet === link) sheet = old;
      };
      document.head.append(Object.assign(link, { rel: "stylesheet", href: address }));
    },
  );
}
