// What a phone fetches once its game has a message, a called clock or house rules.

import { announce } from "../game/announcer.js";
import { setUpNotices } from "./notices.js";

export function setUp() {
  document.head.append(
    Object.assign(document.createElement("link"), {
      rel: "stylesheet",
      href: "/static/css/notices.css",
    }),
  );
  setUpNotices(announce);
}
