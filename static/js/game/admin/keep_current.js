// Keeping current what only staff may see, and so is not in the snapshot.

import { one } from "../../dom.js";
import { parse } from "../../fragments.js";
import { current, watch } from "../store.js";
import { answered } from "./commands.js";
import { requestAsAdmin } from "./signed_in.js";

const RETRY_MS = 3000;
// It came, or this device is signed out, or the game has gone. Any other failure passes.
const FINAL = [200, 401, 403, 404];

/** @param {Snapshot} game */
const versionOf = (game) => `${game.version} ${game.side_version}`;

const pageVersion = versionOf(current().game);
/** @type {Record<string, string>} By address, the texts that came with the page. */
const firstAnswers = JSON.parse(String(one("#first-answers").textContent));

/**
 * Ask again after each command, and after each change beside the log, such as a player's request.
 * @param {string} url
 * @param {(answer: any) => void} take is given a fragment, or the data if the address answers in JSON
 * @param {() => boolean} [isWanted] whether there is any call for it at the moment
 * @returns {() => Promise<void>} waits until it is up to date, or has failed to be
 */
export function keepCurrent(url, take, isWanted = () => true) {
  let taken = "";
  let fetching = Promise.resolve();
  let retry = 0;

  async function update() {
    const version = versionOf(current().game);
    if (version === taken || !isWanted()) return;
    clearTimeout(retry);
    const { status, json, text } =
      version === pageVersion && url in firstAnswers
        ? { status: 200, json: null, text: firstAnswers[url] }
        : await requestAsAdmin(url);
    if (!FINAL.includes(status) && current().link !== "offline")
      retry = setTimeout(catchUp, RETRY_MS);
    if (status !== 200) return;
    take(json || parse(text));
    taken = version;
  }

  const catchUp = () => (fetching = fetching.then(answered).then(update));
  watch(({ game, link }) => `${versionOf(game)} ${link}`, catchUp);
  return catchUp;
}
