// Keeps the store current: by websocket where one opens, and by polling whenever none is open.

import { early, newSocket } from "./early_socket.js";
import { request } from "./http.js";
import { accept, current, refresh, setLink } from "./store.js";
import { localNow, noteRoundTrip, serverNow, whenClockJumps } from "./time.js";

const SILENCE_MS = 26000; // The server's heartbeat comes every 20 seconds.
const ANSWER_MS = 5000;
const POLL_MS = 2500;
const LONGEST_POLL_MS = 15000;
// A slow answer is followed by this many times as long a rest, so a busy server catches up.
const REST = 3;
const LONGEST_RETRY_MS = 30000;
const MEASURE_EVERY_MS = 55000;
const GOOD_ERROR_MS = 15;
const MOST_ROUND_TRIPS = 8;
const SUSPECT_AGE_MS = 1000;

const { code } = current().game;
const timers = { silence: 0, retry: 0, poll: 0, time: 0 };

/** @type {WebSocket | null} */
let socket = null;
/** @type {Snapshot | null} What the socket has said so far: its messages build on each other. */
let told = null;
let failures = 0;
let roundTripsLeft = 0;
let measuredAt = -Infinity;

const isGone = () => current().link === "gone";

/**
 * @param {keyof typeof timers} timer
 * @param {() => void} action
 * @param {number} delay
 */
function after(timer, action, delay) {
  clearTimeout(timers[timer]);
  timers[timer] = setTimeout(action, delay);
}

/** A room of phones must not all come back in the same instant. @param {number} delay */
const jittered = (delay) => delay * (0.5 + Math.random() / 2);

export function connect() {
  whenClockJumps(catchUp);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  window.addEventListener("pageshow", (event) => event.persisted && catchUp());
  window.addEventListener("online", catchUp);
  window.addEventListener("offline", lose);
  // The rest of the screen is first set up, on the snapshot that its page was drawn from.
  Promise.resolve().then(() => {
    listenTo(early.socket);
    for (const event of early.heard.splice(0)) if (socket) hear(JSON.parse(event.data));
  });
  after("poll", poll, jittered(1200));
}

function open() {
  if (!socket && !isGone()) listenTo(newSocket());
}

/** @param {WebSocket | null} opened */
function listenTo(opened) {
  socket = opened;
  if (!socket || socket.readyState === WebSocket.CLOSED) return lose();
  socket.onmessage = (event) => hear(JSON.parse(event.data));
  socket.onclose = lose;
  after("silence", lose, 2 * ANSWER_MS);
}

function close() {
  if (socket) {
    socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = told = null;
  clearTimeout(timers.silence);
}

function lose() {
  if (told) after("poll", poll, jittered(1000));
  close();
  after("retry", open, jittered(Math.min(LONGEST_RETRY_MS, 1000 * 2 ** failures++)));
}

function end() {
  close();
  setLink("gone");
}

/** @param {any} message */
function hear(message) {
  after("silence", lose, SILENCE_MS);
  if (message.type === "gone") return end();
  if (message.type === "time") return noteTime(message.sent, message.server_time);
  if (message.type === "state") {
    const first = !told;
    if (first && !message.rows) return lose(); // Changes are no use without the whole.
    told = merged(told, message);
    failures = 0;
    accept(told);
    if (first) {
      setLink("live");
      return measure();
    }
  } else refresh();
  checkTime(message.server_time);
}

async function poll() {
  const asked = localNow();
  if (!told && !isGone()) await fetchSnapshot();
  const rest = Math.min(LONGEST_POLL_MS, Math.max(POLL_MS, REST * (localNow() - asked)));
  if (!told && !isGone()) after("poll", poll, jittered(rest));
}

async function fetchSnapshot() {
  const { status, json } = await request(`/api/games/${code}`);
  if (isGone()) return;
  if (status === 404 && json) return end();
  if (status !== 200 || !json) return told ? undefined : setLink("offline");
  accept(json);
  if (told) return;
  if (current().link === "offline") {
    failures = 0;
    after("retry", open, jittered(1000));
  }
  setLink("polling");
  checkTime(json.server_time);
}

/** After sleep a socket can look open and be dead, so ask by both roads at once. */
function catchUp() {
  if (isGone()) return;
  refresh();
  fetchSnapshot();
  measure();
  if (told) {
    after("silence", lose, ANSWER_MS);
    askByRequest();
  } else open();
}

/** Measure again when it is due, or when a message's time stamp looks wrong. @param {number} stamp */
function checkTime(stamp) {
  const age = serverNow() - stamp;
  const due = localNow() - measuredAt > MEASURE_EVERY_MS;
  if (due || age < -2 * GOOD_ERROR_MS || age > SUSPECT_AGE_MS) measure();
}

function measure() {
  measuredAt = localNow();
  roundTripsLeft = MOST_ROUND_TRIPS;
  askTime();
}

function askTime() {
  roundTripsLeft -= 1;
  if (socket && told) socket.send(JSON.stringify({ type: "time", sent: localNow() }));
  else askByRequest();
}

async function askByRequest() {
  const sent = localNow();
  const { status, json } = await request("/api/time");
  if (status === 200 && json) noteTime(sent, json.server_time);
}

/**
 * @param {number} sent
 * @param {number} serverTime
 */
function noteTime(sent, serverTime) {
  const error = noteRoundTrip(sent, serverTime);
  if (error > GOOD_ERROR_MS && roundTripsLeft > 0) {
    after("time", askTime, jittered(Math.min(LONGEST_POLL_MS, REST * (localNow() - sent))));
  }
  refresh();
}

// Puts a socket's message onto what it has said before. Pure. deltas.py is the other half.

/**
 * @param {Snapshot | null} told
 * @param {any} message
 * @returns {Snapshot}
 */
function merged(told, { player_changes: players, seating_changes: seating, ...rest }) {
  const game = { ...told, ...rest };
  if (players) game.players = patched(shifted(game.players, players.shifts), players, "id");
  if (seating) {
    const buttons = patched(game.seating.buttons, seating.buttons, "table");
    game.seating = { ...game.seating, ...seating, buttons };
  }
  return game;
}

/**
 * @param {{place: number | null}[]} players
 * @param {{from: number, to: number, by: number}[]} shifts
 */
function shifted(players, shifts) {
  return players.map((player) => {
    const place = player.place || 0;
    const shift = shifts.find(({ from, to }) => from <= place && place <= to);
    return shift ? { ...player, place: place + shift.by } : player;
  });
}

/**
 * @param {any[]} items
 * @param {{changed: any[], removed: number[]}} changes
 * @param {string} key what the items are known and ordered by
 */
function patched(items, { changed, removed }, key) {
  const known = new Map([...items, ...changed].map((item) => [item[key], item]));
  for (const gone of removed) known.delete(gone);
  return [...known.values()].sort((first, second) => first[key] - second[key]);
}
