// The Share dialog, and which of the server's addresses this device puts in links and QR codes.

import { all, copyText } from "../dom.js";
import { recall, remember } from "../storage.js";

const CHOICE = "address";

export const chosenAddress = () => recall(CHOICE, "");

/** Call once on any page with the Share dialog or a join QR code. */
export function setUpShare() {
  const choice = document.querySelector("select[data-address-choice]");
  if (choice instanceof HTMLSelectElement) {
    choice.addEventListener("change", () => {
      remember(CHOICE, choice.value);
      showAddress(choice.value);
    });
  }
  const followChoice = () => showAddress(chosenAddress());
  followChoice();
  // The TV is often a second window of the laptop on which the choice is made.
  window.addEventListener("storage", followChoice);
  for (const button of all("[data-copy-link]")) {
    button.hidden = false;
    button.addEventListener("click", () => copyLink(button.dataset.copyLink || ""));
  }
}

/** @param {string} address ignored unless the server still has it */
function showAddress(address) {
  const parts = all("[data-address]");
  if (!parts.some((part) => part.dataset.address === address)) return;
  for (const part of parts) part.hidden = part.dataset.address !== address;
  const choice = document.querySelector("select[data-address-choice]");
  if (choice instanceof HTMLSelectElement) choice.value = address;
}

/** @param {string} link */
async function copyLink(link) {
  const [status] = all("[data-copy-status]");
  status.textContent = "";
  const { copied = "", failed = "" } = status.dataset;
  status.textContent = (await copyText(link)) ? copied : failed;
}
