const PATIENCE_MS = 5000;

/**
 * @typedef {{status: number, headers: Headers, json: any, text: string}} Answer
 * Status 0 when nothing answered.
 */

/** @type {Answer} */
const UNANSWERED = { status: 0, headers: new Headers(), json: null, text: "" };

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
  const headers = { "Accept-Language": document.documentElement.lang, ...options.headers };
  return new Promise((resolve) => {
    const timer = setTimeout(() => {
      resolve(UNANSWERED);
      if (abort) abort.abort();
    }, PATIENCE_MS);
    requestPatiently(url, { ...options, headers, signal: abort && abort.signal })
      .then(resolve)
      .then(() => clearTimeout(timer));
  });
}

/**
 * For an answer that may take long to work out.
 * @param {string} url
 * @param {RequestInit} [options]
 * @returns {Promise<Answer>}
 */
export async function requestPatiently(url, options) {
  try {
    // Browsers of 2019 send no cookie unless they are told to.
    const response = await fetch(url, {
      cache: "no-store",
      credentials: "same-origin",
      ...options,
    });
    const [{ status, headers }, text] = [response, await response.text()];
    const isJson = /json/.test(headers.get("Content-Type") || "");
    return { status, headers, json: isJson ? JSON.parse(text) : null, text };
  } catch (_) {
    return UNANSWERED;
  }
}
