// A sheet of large buttons, within reach of a thumb. One tap answers it.

import { element, input, one, reveal, setChildren, show } from "../dom.js";
import { closeDialog, openDialog } from "../game/dialogs.js";
import { fill, gettext } from "../words.js";
import { matching, nameOf, whereIs } from "./players.js";

const MOST_WITHOUT_SEARCH = 12;
const MOST_SHOWN = 300;
const MOST_AT_ONCE = 10;

/**
 * @template T
 * @typedef {{value: T, label: string, note?: string, quiet?: boolean, chosen?: boolean}} Choice
 */

/**
 * The way to choose more than one. Each of `ends` is the label of a button that finishes it.
 * @typedef {object} Several
 * @property {string} [label] of the button that turns to it; with none, the sheet opens that way
 * @property {string} hint
 * @property {string[]} ends
 * @property {boolean} [anyNumber] offers "Everyone", which chooses all that are not quiet
 */

/**
 * @template T
 * @typedef {object} Question
 * @property {string} title
 * @property {string} [hint]
 * @property {Choice<T>[]} choices
 * @property {Several} [several]
 * @property {string} [nobody] the label of a button that answers with no choice
 */

/**
 * @template T
 * @typedef {{values: T[], end: number}} Answer `values` are in the order tapped; `end` indexes `ends`
 */

/**
 * @param {Player} player
 * @returns {Choice<number>}
 */
export const playerChoice = (player) => ({
  value: player.id,
  label: nameOf(player),
  note: whereIs(player),
  quiet: Boolean(player.place),
});

/**
 * @param {string} className
 * @param {() => void} action
 * @param {...(Node | string)} children
 */
function button(className, action, ...children) {
  const made = /** @type {HTMLButtonElement} */ (
    element("button", `button ${className}`, ...children)
  );
  made.type = "button";
  made.onclick = action;
  return made;
}

/** @template T */
class Sheet {
  /**
   * @param {Question<T>} question
   * @param {(answer: Answer<T>) => void} answer
   */
  constructor(question, answer) {
    this.question = question;
    this.answer = answer;
    this.isSeveral = Boolean(question.several && !question.several.label);
    this.isAnyNumber = Boolean(question.several && question.several.anyNumber);
    /** @type {Choice<T>[]} */
    this.chosen = question.choices.filter(({ chosen }) => chosen);
    this.mayBeNone = this.chosen.length > 0;
    /** @type {Map<Choice<T>, HTMLElement>} */
    this.buttons = new Map();
  }

  /** @param {Choice<T>} choice */
  tap(choice) {
    if (!this.isSeveral) return this.answer({ values: [choice.value], end: 0 });
    if (this.chosen.includes(choice)) this.chosen = this.chosen.filter((other) => other !== choice);
    else if (this.isAnyNumber || this.chosen.length < MOST_AT_ONCE) this.chosen.push(choice);
    const search = input("#picker-search");
    if (!search.value) return this.drawState();
    search.value = "";
    this.drawChoices();
    search.focus();
  }

  drawChoices() {
    const matches = matching(input("#picker-search").value);
    const found = this.question.choices.filter(({ label, note }) => matches(label, note));
    this.buttons.clear();
    for (const choice of found.slice(0, MOST_SHOWN)) {
      const words = [element("bdi", "", choice.label), element("small", "", choice.note || "")];
      this.buttons.set(
        choice,
        button(choice.quiet ? "choice quiet" : "choice", () => this.tap(choice), ...words),
      );
    }
    setChildren(one("#picker-choices"), Array.from(this.buttons.values()));
    reveal({ "picker-none": !found.length, "picker-more": found.length > MOST_SHOWN });
    this.drawState();
  }

  drawState() {
    const { hint, several } = this.question;
    const order = this.chosen
      .map(({ label }, index) => `${index + 1}. \u2068${label}\u2069`)
      .join("  ");
    const count = fill(gettext("Chosen: %(count)s"), { count: this.chosen.length });
    show({
      "picker-hint": (this.isSeveral && several ? several.hint : hint) || "",
      "picker-chosen": this.isSeveral && this.isAnyNumber ? count : order,
    });
    if (this.isSeveral) {
      this.buttons.forEach((made, choice) =>
        made.setAttribute("aria-pressed", String(this.chosen.includes(choice))),
      );
    }
    setChildren(
      one("#picker-actions"),
      this.isSeveral && several ? this.ends(several) : this.ways(),
    );
  }

  /** @param {Several} several */
  ends(several) {
    const values = this.chosen.map(({ value }) => value);
    const ends = several.ends.map((label, end) => {
      const made = button(end ? "" : "button--primary", () => this.answer({ values, end }), label);
      made.disabled = values.length <= end && !this.mayBeNone;
      return made;
    });
    return this.isAnyNumber
      ? [button("", () => this.chooseEveryone(), gettext("Everyone")), ...ends]
      : ends;
  }

  chooseEveryone() {
    this.chosen = this.question.choices.filter(({ quiet }) => !quiet);
    this.drawState();
    one("#picker-actions .button--primary").focus();
  }

  ways() {
    const { several, nobody } = this.question;
    const chooseSeveral = () => {
      this.isSeveral = true;
      this.drawState();
      one("#picker-title").focus();
    };
    return [
      ...(several && several.label ? [button("", chooseSeveral, several.label)] : []),
      ...(nobody ? [button("", () => this.answer({ values: [], end: 0 }), nobody)] : []),
    ];
  }
}

/**
 * @template T
 * @param {Question<T>} question
 * @returns {Promise<Answer<T> | null>} null when it was closed unanswered
 */
export function pick(question) {
  const dialog = one("#picker");
  const search = input("#picker-search");
  const isLong = question.choices.length > MOST_WITHOUT_SEARCH;
  return new Promise((resolve) => {
    const sheet = new Sheet(question, (answer) => {
      resolve(answer);
      closeDialog(dialog);
    });
    // The close event comes late, when the next question may be open already.
    dialog.onclose = () => dialog.hasAttribute("open") || resolve(null);
    search.value = "";
    search.oninput = () => sheet.drawChoices();
    search.onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing || sheet.buttons.size !== 1) return;
      event.preventDefault();
      sheet.tap(Array.from(sheet.buttons.keys())[0]);
    };
    show({ "picker-title": question.title });
    reveal({ "picker-search": isLong });
    dialog.classList.toggle("sheet--tall", isLong);
    sheet.drawChoices();
    openDialog("picker");
    one(".sheet__body", dialog).scrollTop = 0;
    // On a touch screen the keyboard would cover the names.
    (isLong && matchMedia("(hover: hover)").matches ? search : one("#picker-title")).focus();
  });
}
