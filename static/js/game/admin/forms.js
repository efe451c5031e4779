// `<form data-command="TYPE">` sends its fields as that command, and shows errors beside them.
// `data-preview="ID"` shows its outcome in that dialog first. On success the form hears "sent", and
// its dialog closes. A field that `fillForm` filled is sent only if it was changed, so a form left
// open never takes back what another admin has done.

import { one } from "../../dom.js";
import { gettext } from "../../words.js";
import { closeDialog } from "../dialogs.js";
import { fieldsOf, showFormErrors } from "../errors.js";
import { send } from "./commands.js";
import { sendPreviewed } from "./preview.js";

/** @param {HTMLInputElement} field */
const valueOf = ({ type, checked, value }) => (type === "checkbox" ? checked : value);

/** @param {HTMLInputElement} field */
const isUnchanged = (field) => field.dataset.was === String(valueOf(field));

/**
 * Start a form afresh from the game as it stands.
 * @param {HTMLFormElement} form
 * @param {Record<string, string | number | boolean>} values by the name of their field
 */
export function fillForm(form, values) {
  form.reset();
  showFormErrors(form, {});
  for (const field of fieldsOf(form).filter(({ name }) => name in values)) {
    if (field.type === "checkbox") field.checked = Boolean(values[field.name]);
    else if (field.type === "radio") field.checked = field.value === values[field.name];
    else field.value = String(values[field.name]);
    field.dataset.was = String(field.type === "radio" ? values[field.name] : valueOf(field));
  }
}

/**
 * @param {HTMLFormElement} form
 * @returns {Command | null} null when it was filled, and nothing has been changed
 */
function commandIn(form) {
  const fields = fieldsOf(form).filter(
    ({ disabled, type, checked }) => !disabled && (type !== "radio" || checked),
  );
  const filled = fields.filter(({ dataset }) => "was" in dataset);
  if (filled.length && filled.every(isUnchanged)) return null;
  /** @type {Command} */
  const command = { type: String(form.dataset.command) };
  for (const field of fields) if (!isUnchanged(field)) command[field.name] = valueOf(field);
  return command;
}

/** @param {HTMLFormElement} form */
async function submit(form) {
  const { preview } = form.dataset;
  const onErrors = (/** @type {Errors} */ errors) => showFormErrors(form, errors);
  onErrors({});
  const typed = commandIn(form);
  if (!typed)
    return preview
      ? onErrors({ __all__: [gettext("Nothing has been changed.")] })
      : closeDialog(form);
  const label = String(one("button:not([type])", form).textContent);
  const isDone = preview
    ? await sendPreviewed(typed, preview, {
        label: form.closest("#settings") ? gettext("Settings") : label,
        onErrors,
      })
    : await send(typed, { label, onErrors });
  if (!isDone) return;
  form.dispatchEvent(new Event("sent", { bubbles: true }));
  closeDialog(form);
}

export function setUpForms() {
  const busy = new WeakSet();
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || !form.dataset.command) return;
    event.preventDefault();
    if (busy.has(form)) return;
    busy.add(form);
    await submit(form);
    busy.delete(form);
  });
}
