// One command to the server. Its id lets it be sent again without counting twice.

import { reveal } from "../../dom.js";
import { isUnanswered } from "../errors.js";
import { current } from "../store.js";
import { requestAsAdmin } from "./signed_in.js";

const RETRY_AFTER_MS = [300, 1000];
const SLOW_MS = 600;

/** @param {Command} command with its id */
export async function post(command) {
  const url = `/api/games/${current().game.code}/commands`;
  const headers = { "Content-Type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(command) };
  const slow = setTimeout(() => reveal({ sending: true }), SLOW_MS);
  let answer = await requestAsAdmin(url, options);
  for (const delay of RETRY_AFTER_MS) {
    if (!isUnanswered(answer.status)) break;
    await new Promise((resolve) => setTimeout(resolve, delay));
    answer = await requestAsAdmin(url, options);
  }
  clearTimeout(slow);
  reveal({ sending: false });
  return answer;
}
