// Figures in the page's language, and times of day in the device's zone.

import { fill, gettext } from "../words.js";

const SAME_NIGHT_MS = 12 * 60 * 60 * 1000;

const language = document.documentElement.lang;
// Dates are written in the order of the device's region.
const regional = navigator.languages.find((tag) => tag.match(`^${language}-\\w\\w$`)) || language;
// Left to itself, Spanish would write 1600 here beside the server's 1.600.
const grouped = new Intl.NumberFormat(language, { useGrouping: true });

/** @param {number} value */
const twoDigits = (value) => String(value).padStart(2, "0");

/** @param {number} value */
export const number = (value) => grouped.format(value);

/** @type {Record<string, Intl.NumberFormat>} Making one takes far longer than using it. */
const formats = {};

/**
 * An amount, with cents only where it has some.
 * @param {string} amount
 * @param {Intl.NumberFormatOptions} style
 */
function written(amount, style) {
  const digits = Number.isInteger(Number(amount)) ? 0 : 2;
  const cents = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  const key = `${style.currency} ${digits}`;
  formats[key] = formats[key] || new Intl.NumberFormat(language, { ...style, ...cents });
  return formats[key].format(Number(amount));
}

/** @type {(amount: string, currency: string) => string} */
export const money = (amount, currency) =>
  written(amount, { style: "currency", currency, useGrouping: true });

/** A percentage as someone would type it into a field. @param {string} value */
export const typedNumber = (value) =>
  Number(value).toLocaleString(language, { useGrouping: false });

/** An amount as someone would type it into a field. @param {string} amount */
export const typedMoney = (amount) => written(amount, { useGrouping: false });

/** Rounded up, so that a level opens on its full length and never shows 00:00. @param {number} ms */
export function timeLeft(ms) {
  const seconds = Math.ceil(ms / 1000);
  const hours = Math.floor(seconds / 3600);
  const rest = `${twoDigits(Math.floor(seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
  return hours ? `${hours}:${rest}` : rest;
}

/** @param {number} instant */
export function timeOfDay(instant) {
  const date = new Date(instant);
  return `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
}

/**
 * A time of day, with its day where that is not tonight.
 * @param {number} instant
 * @param {number} now
 */
export function dated(instant, now) {
  if (Math.abs(instant - now) <= SAME_NIGHT_MS) return timeOfDay(instant);
  const day = new Date(instant).toLocaleDateString(regional, {
    weekday: "short",
    day: "numeric",
    month: "short",
  });
  return `${timeOfDay(instant)} (${day})`;
}

/** With its units, so that it cannot be read as a time of day. Rounded up. @param {number} ms */
export function duration(ms) {
  const total = Math.ceil(ms / 60000);
  const parts = { hours: Math.floor(total / 60), minutes: total % 60 };
  if (!parts.hours) return fill(gettext("%(minutes)s min"), parts);
  return fill(
    parts.minutes ? gettext("%(hours)s h %(minutes)s min") : gettext("%(hours)s h"),
    parts,
  );
}

/** @param {Level} level */
export const blinds = (level) => `${number(level.small)} / ${number(level.big)}`;
