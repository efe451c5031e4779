// Sharing a night. Over plain http a browser shares nothing itself, so the picture is downloaded.

import { byId, copyText } from "../dom.js";
import { drawPicture } from "./picture.js";

const SAID_FOR_MS = 2000;

const { value: text } = /** @type {HTMLTextAreaElement} */ (byId("summary-text"));
const copy = byId("copy-summary");
const label = copy.textContent;
copy.hidden = false;
copy.addEventListener("click", async () => {
  if (!(await copyText(text))) return;
  copy.textContent = String(copy.dataset.done);
  setTimeout(() => (copy.textContent = label), SAID_FOR_MS);
});

const canvas = drawPicture(JSON.parse(String(byId("summary").textContent)));
const save = /** @type {HTMLAnchorElement} */ (byId("save-picture"));
const section = byId("summary-picture");
section.prepend(Object.assign(new Image(), { src: canvas.toDataURL(), alt: section.dataset.alt }));
canvas.toBlob((picture) => {
  if (!picture) return;
  save.href = URL.createObjectURL(picture);
  section.hidden = false;
  const files = [new File([picture], save.download, { type: picture.type })];
  if (!navigator.canShare || !navigator.canShare({ files })) return;
  save.classList.remove("button--primary");
  byId("send-picture").hidden = false;
  // Closing the phone's sheet counts as a failure.
  byId("send-picture").addEventListener("click", () => navigator.share({ files }).catch(() => {}));
});
