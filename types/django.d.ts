/** Django's JavaScript catalogue, served at /words.js. */
declare const django: {
  gettext(text: string): string;
  pgettext(context: string, text: string): string;
  ngettext(one: string, many: string, count: number): string;
};
