// What a phone fetches once its game has a message, a called clock or house rules.

import { one } from "../dom.js";
import { announce } from "../game/announcer.js";
import { setUpNotices } from "./notices.js";

export function setUp() {
  const { href } = /** @type {HTMLLinkElement} */ (one('link[href$="/base.css"]'));
  document.head.append(
    Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href: new URL("notices.css", href),
    }),
  );
  setUpNotices(announce);
}
