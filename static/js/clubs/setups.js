// Moving a set-up from this browser to the club. The browser keeps its own, so none is ever lost.

import { byId, input, one, setChildren } from "../dom.js";
import { storedSetups, updateShelf } from "../editor/shelf.js";
import "../language_change.js";

const section = byId("on-this-device");

/** @param {{name: string, query: string}} setup @param {number} index */
function item(setup, index) {
  const { content } = /** @type {HTMLTemplateElement} */ (one("template", section));
  const copy = document.importNode(content, true);
  Object.assign(one("bdi", copy), { id: `stored-${index}`, textContent: setup.name });
  one("button", copy).setAttribute("aria-describedby", `stored-${index}`);
  one("button", copy).addEventListener("click", () => {
    input("#id_name").value = setup.name;
    input("#id_address").value = `?${setup.query}`;
    /** @type {HTMLFormElement} */ (byId("new-setup")).submit();
  });
  return copy;
}

updateShelf().then(() => {
  const setups = storedSetups();
  setChildren(one("ul", section), setups.map(item));
  section.hidden = !setups.length;
});
