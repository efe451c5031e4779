const PATIENCE_MS = 5000;

/** @typedef {{status: number, json: any, text: string}} Answer Status 0 when nothing answered. */

// `crypto.randomUUID` is missing over plain http.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * A request that gives up, where a bare `fetch` on a dead network can wait for minutes.
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<Answer>}
 */
export function request(url, options = {}) {
  // The TVs of 2019 cannot call a request off, and only stop waiting for it.
  const abort = window.AbortController ? new AbortController() : null;
  return new Promise((resolve) => {
    const giveUp = () => {
      resolve({ status: 0, json: null, text: "" });
      if (abort) abort.abort();
    };
    const timer = setTimeout(giveUp, PATIENCE_MS);
    ask(url, { ...options, signal: abort && abort.signal })
      .then(resolve, giveUp)
      .then(() => clearTimeout(timer));
  });
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @returns {Promise<Answer>}
 */
async function ask(url, options) {
  const headers = { "Accept-Language": document.documentElement.lang, ...options.headers };
  // Browsers of that age send no cookie unless they are told to.
  const response = await fetch(url, {
    cache: "no-store",
    credentials: "same-origin",
    ...options,
    headers,
  });
  const text = await response.text();
  const isJson = /json/.test(response.headers.get("Content-Type") || "");
  return { status: response.status, json: isJson ? JSON.parse(text) : null, text };
}
