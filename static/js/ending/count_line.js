// One player's line of the count. The server reads what is typed, and keeps it for the other devices.

import { one } from "../dom.js";
import { errorsIn, messagesIn } from "../game/errors.js";
import { dated, number } from "../game/format.js";
import { current } from "../game/store.js";
import { asStaff } from "../phones/api.js";
import { fill, gettext } from "../words.js";

/** @typedef {{chips: number, at: number}} Count */

export class CountLine {
  /**
   * @param {number} player
   * @param {() => void} onChange
   */
  constructor(player, onChange) {
    const template = /** @type {HTMLTemplateElement} */ (one("#count-line"));
    this.element = /** @type {HTMLElement} */ (one("div", template.content).cloneNode(true));
    this.field = /** @type {HTMLInputElement} */ (one("input", this.element));
    this.player = player;
    this.onChange = onChange;
    /** @type {number | null} What the field comes to, once that is known. */
    this.chips = null;
    /** @type {number | null} When the host last set it. Nothing overwrites it then. */
    this.typedAt = null;
    /** @type {Count | undefined} The server's latest. */
    this.latest = undefined;
    this.saving = Promise.resolve();

    this.field.id = `count-${player}`;
    one("label", this.element).setAttribute("for", this.field.id);
    one(".field__error", this.element).id = `${this.field.id}-error`;
    this.field.setAttribute("aria-describedby", `${this.field.id}-error`);
    this.field.addEventListener("input", () => this.noteTyping());
    this.field.addEventListener("change", () => this.save());
    one("button", this.element).addEventListener("click", () => this.takeLatest());
  }

  /** @type {(name: string, seat: string) => void} */
  label(name, seat) {
    one("bdi", this.element).textContent = name;
    one("small", this.element).textContent = seat;
  }

  /**
   * @param {Count | undefined} latest
   * @param {number} since the instant before which a count is out of date, and is only offered
   */
  follow(latest, since) {
    this.latest = latest;
    if (this.typedAt !== null && this.typedAt < since) this.typedAt = null;
    if (this.typedAt === null) this.put(latest && latest.at >= since ? latest.chips : null);
    this.offerLatest();
  }

  /** @param {number | null} chips */
  put(chips) {
    const text = chips === null ? "" : number(chips);
    this.chips = chips;
    if (this.field.value === text) return;
    this.field.value = text;
    this.showError("");
    // Whoever was about to type here must replace the figure, and not add digits to it.
    if (document.activeElement === this.field) this.field.select();
  }

  offerLatest() {
    const { latest, chips } = this;
    const button = one("button", this.element);
    button.hidden = !latest || latest.chips === chips;
    if (!latest) return;
    const values = { chips: number(latest.chips), time: dated(latest.at, current().now) };
    button.textContent = fill(gettext("Use %(chips)s, counted at %(time)s"), values);
  }

  takeLatest() {
    if (!this.latest) return;
    this.typedAt = current().now;
    this.field.focus();
    this.put(this.latest.chips);
    this.offerLatest();
    this.onChange();
  }

  noteTyping() {
    this.typedAt = current().now;
    this.chips = null;
    this.onChange();
  }

  /** One at a time, so that the server ends with the last thing typed. */
  save() {
    return (this.saving = this.saving.then(() => this.send()));
  }

  async send() {
    const typed = this.field.value;
    if (this.chips !== null) return;
    if (!typed.trim()) {
      this.typedAt = null;
      return;
    }
    const answer = await asStaff("POST", "stacks", { player: this.player, chips: typed });
    if (typed !== this.field.value) return;
    if (answer.status !== 200 || !answer.json) return this.showError(messagesIn(errorsIn(answer)));
    this.showError("");
    this.latest = answer.json;
    this.put(answer.json.chips);
    this.offerLatest();
    this.onChange();
  }

  /** @returns {Promise<boolean>} whether it has a count, or else shows why not */
  async check() {
    await this.save();
    if (!this.field.value.trim()) this.showError(gettext("Enter the chips, or 0."));
    return this.chips !== null;
  }

  /** @param {string} text */
  showError(text) {
    one(".field__error", this.element).textContent = text;
    this.field.setAttribute("aria-invalid", String(Boolean(text)));
  }
}
