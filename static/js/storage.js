// What this device remembers. Storage can be full or forbidden, and no page depends on it.

const PREFIX = "blindup.";

/**
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(key, fallback) {
  try {
    const stored = localStorage.getItem(PREFIX + key);
    return stored === null ? fallback : JSON.parse(stored);
  } catch (_) {
    return fallback;
  }
}

/**
 * @param {string} key
 * @param {unknown} value null forgets the key
 * @returns {boolean} whether it was stored
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch (_) {
    return false;
  }
}

// The games that this device has lately been to. Only the device knows.

const RECENT = "recent-games";
const MOST_GAMES = 5;

/** @typedef {{code: string, name: string, path: string, expiresAt: number}} Visit */

/** @returns {Visit[]} the latest first */
export function recentGames() {
  const visits = recall(RECENT, /** @type {Visit[]} */ ([]));
  if (!Array.isArray(visits)) return [];
  return visits.filter((visit) => visit && visit.expiresAt > Date.now());
}

/**
 * Note the game and the screen of it that this page shows.
 * @param {{code: string, name: string, expires_at: number}} snapshot
 */
export function rememberGame({ code, name, expires_at: expiresAt }) {
  const others = recentGames().filter((visit) => visit.code !== code);
  const visit = { code, name, path: location.pathname, expiresAt };
  remember(RECENT, [visit, ...others].slice(0, MOST_GAMES));
}

/** @param {string} code */
export function forgetGame(code) {
  remember(
    RECENT,
    recentGames().filter((visit) => visit.code !== code),
  );
}

/** Where a guest's phone keeps who they are in a game. @param {string} code */
export const ownSeatKey = (code) => `me.${code}`;
