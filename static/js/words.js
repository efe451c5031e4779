// Translations come from Django's catalogue, a classic script that each page loads first.

/** @type {(text: string) => string} */
export const gettext = (text) => django.gettext(text);

/** For a word with several senses. @type {(context: string, text: string) => string} */
export const pgettext = (context, text) => django.pgettext(context, text);

/** @type {(one: string, many: string, count: number) => string} */
export const ngettext = (one, many, count) => django.ngettext(one, many, count);

/**
 * Fill the `%(name)s` places of a translated text.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function fill(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}
