// A page runs this first, and it imports nothing, so the socket opens while the rest still loads.

const snapshot = /** @type {Element} */ (document.getElementById("snapshot"));
const { code } = JSON.parse(String(snapshot.textContent));

/** @returns {WebSocket | null} nothing where the browser allows none */
export function newSocket() {
  try {
    return new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws/games/${code}?v=2`);
  } catch (_) {
    return null;
  }
}

/** The socket, and what it says before connection.js takes it over. */
export const early = { socket: newSocket(), heard: /** @type {MessageEvent[]} */ ([]) };

if (early.socket) early.socket.onmessage = (event) => early.heard.push(event);
