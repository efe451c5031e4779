// The notice at the top of the screen: what was refused, and what waits to be sent.

import { one, reveal, show } from "../../dom.js";
import { topDialog } from "../dialogs.js";
import { messagesIn } from "../errors.js";

const texts = { refused: "", waiting: "" };

/** @param {Partial<typeof texts>} changed */
export function notify(changed) {
  const { refused, waiting } = Object.assign(texts, changed);
  keepNoticeInReach();
  reveal({ failure: refused || waiting, unsent: waiting, "all-sent": !waiting });
  show({ refused, waiting });
}

/** @param {Errors} errors */
export function showErrors(errors) {
  notify({ refused: messagesIn(errors) });
}

export function keepNoticeInReach() {
  const notice = one("#failure");
  const home = topDialog() || document.body;
  if (notice.parentElement !== home) home.append(notice);
}
