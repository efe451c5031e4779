// Fields that the server keeps filling in until the host types in them. Its `defaults.py` says how.

/** @typedef {import("./fields.js").Values} Values */

// Filled in for tonight: the times, and `FITTED` of page_form.py.
const OPEN = [
  "start",
  "end",
  "level_minutes",
  "break_every",
  "rebuy_minutes",
  "rebuy_price",
  "addon_price",
];

export class Following {
  constructor() {
    /** @type {Set<string>} */
    this.fields = new Set();
    /** @type {Set<string> | null} until the server has said which follow: those set meanwhile */
    this.setMeanwhile = new Set();
  }

  /** @param {string} name */
  stop(name) {
    this.fields.delete(name);
    if (this.setMeanwhile) this.setMeanwhile.add(name);
  }

  /** @param {string[]} names */
  resume(names) {
    names.forEach((name) => this.fields.add(name));
  }

  /**
   * Remembered values do not say which were typed, so the server is asked which seem to follow.
   * @param {Values} values
   */
  askAbout(values) {
    Object.keys(values).forEach((name) => this.fields.delete(name));
    this.setMeanwhile = new Set();
  }

  /** @param {FormData} parameters of an update */
  tellServer(parameters) {
    if (this.setMeanwhile) this.dropOpen(parameters);
    else parameters.set("following", [...this.fields].join());
  }

  /**
   * What was never typed would be wrong on another evening. `left_open` in Python has the same rule.
   * @param {FormData} parameters
   */
  dropOpen(parameters) {
    const names = this.fields.has("rebuy_minutes") ? [...OPEN, "addon_minutes"] : OPEN;
    names.filter((name) => this.fields.has(name)).forEach((name) => parameters.delete(name));
  }

  /**
   * @param {DOMStringMap} answer the data attributes of the plan that the server sent
   * @returns {Values} what it filled in
   */
  learn(answer) {
    const { setMeanwhile } = this;
    if (setMeanwhile && answer.following !== undefined) {
      this.resume(answer.following.split(",").filter((name) => name && !setMeanwhile.has(name)));
      this.setMeanwhile = null;
    }
    const typed = JSON.parse(answer.typed || "{}");
    /** @type {Values} */
    const filled = {};
    this.fields.forEach((name) => (filled[name] = typed[name]));
    return filled;
  }
}
