// The worksheets work without this script. It adds copying, and removes a result that has gone stale.

import { byId, copyText } from "../dom.js";

/** @param {HTMLElement} result */
function clearOnChange(result) {
  const clear = () => {
    const message = byId("cleared");
    result.remove();
    message.className = "notice";
    message.textContent = message.dataset.text || "";
  };
  byId("worksheet").addEventListener("input", clear, { once: true });
}

function offerCopy() {
  const [button, note, status] = ["copy", "note", "copy-status"].map(byId);
  button.hidden = false;
  button.addEventListener("click", async () => {
    const copied = await copyText(note.textContent || "");
    status.textContent = button.dataset[copied ? "copied" : "failed"] || "";
  });
}

const result = document.getElementById("result");
if (result) {
  clearOnChange(result);
  offerCopy();
}
