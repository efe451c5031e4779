// A change of language leads from the preview to the upload's page, which sends it again.

import { byId } from "../dom.js";
import { keepOverLanguageChange } from "../language_change.js";

const form = /** @type {HTMLFormElement} */ (byId("preview"));
keepOverLanguageChange(form, String(form.getAttribute("action")));
