// Tells the server this device's time zone, so that "today" is the reader's own day.

import { all } from "./dom.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

const { timeZone = "" } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `zone=${timeZone}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;

// This page may have been drawn before the server knew.
const now = new Date();
const today = new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 10);
for (const field of all("input[data-today]")) field.setAttribute("value", today);
